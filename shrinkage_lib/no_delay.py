"""Have the Jupyter server pass on a kernel's messages at once.

By default TCP holds a small message until the one before it is acknowledged, and the browser's
end waits up to 40 ms to acknowledge. That wait is longer than all the work behind a picture.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

NO_DELAY = "--ServerApp.kernel_websocket_connection_class=shrinkage_lib.no_delay.Connection"


class Connection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
