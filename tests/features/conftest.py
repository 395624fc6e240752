from tests.features.study_room import quick_jobs  # noqa: F401
from tests.local_room import local_room, local_room_on_each_database, open_local_room  # noqa: F401
from tests.runtime.conftest import database_url, driver, driver_on_each_database  # noqa: F401
from tests.server.conftest import ann, ben, nobody, stranger  # noqa: F401
