"""What every request shares."""

from collections import OrderedDict
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from rollwright.referee import Referee
from rollwright.views.readers import View
from rollwright.web.live import Hub
from rollwright.web.owner import OwnerKeys
from rollwright.web.rates import Allowance
from rollwright.web.workers import Workers


class Site:
    """`public_url` is the address that links carry. Without one they carry the address that was asked."""

    def __init__(self, referee: Referee, owner_key: str | None = None, public_url: str | None = None) -> None:
        self.referee, self.public_url = referee, public_url
        self.owner_keys = OwnerKeys(referee.notes, owner_key)
        self.hub = Hub(referee)
        # Slow questions have a lane of their own, so that a table's rolls never wait behind its odds.
        self.workers, self.slow_workers = Workers(4), Workers(1)
        self.forecasts: OrderedDict[tuple[object, ...], View] = OrderedDict()
        self.host_rate, self.guest_rate = Allowance(2000, 200), Allowance(300, 20)
        self.wrong_keys = Allowance(60, 1, "wrong keys")
        self.arrivals = Allowance(100, 1 / 30, "new players by one link")

    def base_url(self, connection: HTTPConnection) -> str:
        return self.public_url or str(connection.base_url).rstrip("/")

    def link(self, connection: HTTPConnection, table_id: str, key: str) -> str:
        # After the #, a key is never sent in a request line, so no proxy logs it.
        return f"{self.base_url(connection)}/t/{table_id}#key={key}"


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


ThisSite = Annotated[Site, Depends(_site)]
