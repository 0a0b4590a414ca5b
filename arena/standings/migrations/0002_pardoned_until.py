from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('standings', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='scale',
            name='pardoned_until',
            field=models.PositiveBigIntegerField(default=0, help_text='The id of the last match from before the limits were raised'),
        ),
    ]
