"""Drops a path on a window as a file manager does, by X11's XDND protocol. Wine makes WM_DROPFILES of it."""

from pathlib import Path

from Xlib import X, display
from Xlib.protocol import event
from Xlib.xobject.drawable import Window as XWindow

VERSION: int = 5


def drop(path: Path, x: int, y: int) -> None:
    server = display.Display()
    root = server.screen().root
    atom = server.intern_atom
    source = root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
    target: XWindow = root.translate_coords(root, x, y).child

    def send(kind: str, *numbers: int) -> None:
        data = [source.id, *numbers, 0, 0, 0, 0][:5]
        target.send_event(event.ClientMessage(window=target, client_type=atom(kind), data=(32, data)))
        server.flush()

    def serve_until(kind: str) -> None:
        while True:
            heard = server.next_event()
            if heard.type == X.ClientMessage and heard.client_type == atom(kind):
                return
            if heard.type == X.SelectionRequest:
                uris = f"{path.as_uri()}\r\n".encode()
                heard.requestor.change_property(heard.property, heard.target, 8, uris)
                fields = {name: getattr(heard, name) for name in ("time", "requestor", "selection", "target", "property")}
                heard.requestor.send_event(event.SelectionNotify(**fields))
                server.flush()

    send("XdndEnter", VERSION << 24, atom("text/uri-list"))
    send("XdndPosition", 0, x << 16 | y, X.CurrentTime, atom("XdndActionCopy"))
    serve_until("XdndStatus")
    send("XdndDrop", 0, X.CurrentTime)
    serve_until("XdndFinished")
    server.close()
