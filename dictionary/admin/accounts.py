"""Django's own pages for users and groups, made safe for two people at once."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User

from .stale import StaleSafeAdmin

admin.site.unregister([User, Group])


@admin.register(User)
class SafeUserAdmin(StaleSafeAdmin[User], UserAdmin[User]):
    pass


@admin.register(Group)
class SafeGroupAdmin(StaleSafeAdmin[Group], GroupAdmin):
    pass
