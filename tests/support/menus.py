"""The lines of a request's short menu, as the full-screen table gets them."""

from sixgun.agents.human.prompt import entries_for
from sixgun.agents.presentation.menus import menu_of


def entries_of(request, risks=None):
    menu = menu_of(request, risks or {})
    return entries_for(menu.groups, menu)
