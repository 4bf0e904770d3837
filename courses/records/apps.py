from django.apps import AppConfig


class RecordsConfig(AppConfig):
    name = "courses.records"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from courses.catalogue.following import FOLLOWERS
        from courses.catalogue.models import CATALOGUE
        from courses.records import counting, importing, personal_data
        from recommender.importing.kinds import KINDS
        from recommender.people.suspension import AFTER_SUSPENSION

        KINDS[CATALOGUE][importing.TRANSCRIPTS.name] = importing.TRANSCRIPTS
        HOLDINGS.append(personal_data.HOLDING)
        AFTER_SUSPENSION.append(counting.after_suspension)
        FOLLOWERS.append(counting.follow)
