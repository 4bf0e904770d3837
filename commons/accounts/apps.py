from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "commons.accounts"

    def ready(self) -> None:
        from commons.accounts import holdings
        from commons.accounts.personal_data import HOLDINGS

        HOLDINGS[:0] = [holdings.PROFILE, holdings.PEOPLE, holdings.LINKS, holdings.EXPLORER]
        HOLDINGS.append(holdings.EXPERIMENTS)
