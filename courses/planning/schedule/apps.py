from django.apps import AppConfig


class ScheduleConfig(AppConfig):
    name = "courses.planning.schedule"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from courses.planning.schedule import personal_data

        HOLDINGS.append(personal_data.HOLDING)
