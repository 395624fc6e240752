from backroom.club.arranging import Arranger
from backroom.store.database import Database


class Accounts:
    def __init__(self, database: Database, arranger: Arranger) -> None:
        pass
