from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from courses.planning.programs.pieces import Held


class PlansConfig(AppConfig):
    name = "courses.planning.plans"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from courses.planning.plans import personal_data
        from courses.planning.programs.declared import PLANNED

        def planned(person_id: int) -> list["Held"]:
            from courses.planning.plans import toward_degree  # Too heavy for start-up.

            return toward_degree.planned(person_id)

        PLANNED.append(planned)
        HOLDINGS.append(personal_data.HOLDING)
