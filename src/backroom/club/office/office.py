from backroom.club.arranging import Arranger
from backroom.club.guests import Guests
from backroom.store.database import Database


class Office:
    def __init__(self, database: Database, guests: Guests, arranger: Arranger) -> None:
        pass
