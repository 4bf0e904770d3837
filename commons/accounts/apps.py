from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "commons.accounts"

    def ready(self) -> None:
        from commons.accounts import finding, holdings
        from commons.accounts.personal_data import HOLDINGS
        from recommender.search import INDEXES

        INDEXES.append(finding.PEOPLE)
        HOLDINGS[:0] = [
            holdings.PROFILE,
            holdings.PEOPLE,
            holdings.LINKS,
            holdings.TAGS,
            holdings.SEARCHES,
            holdings.EXPLORER,
        ]
        HOLDINGS.append(holdings.EXPERIMENTS)
