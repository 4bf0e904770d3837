from django import template

from commons.content.markdown import to_html

register = template.Library()
register.filter("markdown", to_html)
