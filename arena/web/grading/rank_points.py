"""The form for what the final rank is worth."""

from typing import Any

from django import forms
from django.contrib import messages
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse, QueryDict

from arena.competitions.models import Competition
from arena.fields import form_field
from arena.grading.models import MOST_POINTS, Marking
from arena.grading.rank_points import MOST_BANDS, set_rank_points
from arena.web.competitions.layout import back_to, for_organisers, show
from arena.web.edit_forms import EditForm
from arena.web.errors import refusal_on
from arena.web.parameters import posted, signed_in

_SPARE_BANDS = 5


class RankPointsForm(EditForm):
    rule = forms.ChoiceField(
        label="The final rank gives",
        choices={
            "none": "No points",
            "scale": "Points on a scale, from the first place to the last",
            "bands": "Points by bands of places",
        },
        widget=forms.RadioSelect,
    )
    first_place = form_field(Marking, "first_place", label="The first place gets")
    last_place = form_field(Marking, "last_place", label="The last place gets")

    def __init__(self, data: QueryDict | None, marking: Marking) -> None:
        rule = "bands" if marking.bands else "none" if marking.first_place is None else "scale"
        scale = {"first_place": marking.first_place, "last_place": marking.last_place}
        super().__init__(data, initial={"rule": rule, **scale})
        self._rows = range(min(len(marking.bands) + _SPARE_BANDS, MOST_BANDS))
        for row in self._rows:
            self.fields[f"to_place_{row}"] = forms.IntegerField(
                label="Down to place", min_value=1, required=False
            )
            self.fields[f"points_{row}"] = forms.FloatField(
                label="Points", min_value=0, max_value=MOST_POINTS, required=False
            )
        for row, band in enumerate(marking.bands):
            self.initial.update({f"{name}_{row}": value for name, value in band.items()})

    def bands(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"to_place_{row}"], self[f"points_{row}"]) for row in self._rows]

    def clean(self) -> None:
        super().clean()
        rule = self.cleaned_data.get("rule")
        for pair in self.bands() if rule == "bands" else []:
            empty = [field for field in pair if self.cleaned_data.get(field.name, 0) is None]
            if len(empty) == 1:
                self.add_error(empty[0].name, "A band needs a place and its points.")
        if rule != "none" and not self.errors and not any(self.chosen().values()):
            self.add_error(None, f"Fill in the {rule}, or choose “No points”.")

    def chosen(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given["rule"] == "scale":
            return {name: given[name] for name in ("first_place", "last_place")}
        bands = [
            {"to_place": given[place.name], "points": given[points.name]}
            for place, points in self.bands()
            if given["rule"] == "bands" and given[place.name]
        ]
        return {"bands": bands}


@for_organisers
def edit(request: HttpRequest, competition: Competition) -> HttpResponse:
    form = RankPointsForm(posted(request), Marking.of(competition))
    if form.is_valid():
        with refusal_on(form):
            set_rank_points(competition, signed_in(request), **form.chosen())
            messages.success(request, "The points for the final rank are saved.")
            return back_to("grading", competition)
    return show(request, competition, "grading/rank_points.html", form=form)
