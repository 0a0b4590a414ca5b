from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from arena.accounts.models import User


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_organiser", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_organiser", "is_staff", "is_active"]
    fieldsets = [*(UserAdmin.fieldsets or []), ("Bot Arena", {"fields": ["is_organiser"]})]
