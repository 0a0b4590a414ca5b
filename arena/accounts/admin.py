from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from arena.accounts.models import User

# The admin's own form would let anyone guess passwords without the limits on attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_organiser", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_organiser", "is_staff", "is_active"]
    fieldsets = [*(UserAdmin.fieldsets or []), ("Bot Arena", {"fields": ["is_organiser"]})]
