from django import template
from django.http import HttpRequest

from dictionary.admin.rights import own_dictionaries
from dictionary.models import Dictionary

register = template.Library()


@register.simple_tag
def dictionaries_edited(request: HttpRequest) -> list[Dictionary]:
    return own_dictionaries(request)
