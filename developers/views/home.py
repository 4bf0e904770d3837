"""What the API offers, the request to use it, and a developer's catalogues."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from developers.actions import approval, catalogues
from developers.forms import ApplicationForm, CatalogueForm
from developers.models import Developer
from recommender.errors import Forbidden, Refused


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _page(request)


@login_required
@require_POST
def apply(request: HttpRequest) -> HttpResponse:
    form = ApplicationForm(request.POST)
    if not form.is_valid():
        return _page(request, application=form)
    approval.apply(account_of(request), form.cleaned_data["purpose"])
    return redirect("developers")


@login_required
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    form = CatalogueForm(request.POST)
    if form.is_valid():
        try:
            made = catalogues.create(account_of(request), **form.cleaned_data)
            return redirect("own-catalogue", made.key)
        except Forbidden:
            raise
        except Refused as refusal:
            form.add_error("key", str(refusal))
    return _page(request, creation=form)


def _page(request: HttpRequest, **forms: object) -> HttpResponse:
    context = {"application": ApplicationForm(), "creation": CatalogueForm(), **forms}
    if request.user.is_authenticated:
        context["developer"] = Developer.objects.filter(person=request.user.person_id).first()
        context["catalogues"] = catalogues.of(request.user)
    return render(request, "developers/home.html", context)
