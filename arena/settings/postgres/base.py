"""Django's backend, with the server's settings that a site needs, set as a pool allows."""

from django.db.backends.postgresql import base

# It is set for each transaction, since PgBouncer refuses it at start-up and may hand a session's
# settings to another client. An operator's own limit stays.
_LIMIT_IDLING = """
    SELECT set_config('idle_in_transaction_session_timeout', '60s', true)
    WHERE current_setting('idle_in_transaction_session_timeout') = '0'
"""


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        # The checks of who may see a match look so costly that PostgreSQL would spend seconds on
        # compiling a query that runs in a tenth of one. A pool may pass this on, which is harmless.
        self.connection.execute("SET jit = off")

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        if autocommit:
            return
        try:
            with self.wrap_database_errors:
                self.connection.execute(_LIMIT_IDLING)
        except BaseException:
            # The `atomic` block has not begun, so it will not end the transaction.
            self.close()
            raise
