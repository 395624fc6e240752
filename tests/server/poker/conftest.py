from tests.server.api.conftest import ann, ben, nobody, stranger

__all__ = ["ann", "ben", "nobody", "stranger"]
