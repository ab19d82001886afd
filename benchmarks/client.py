"""A visitor that speaks Streamlit's protocol, so that many can be run without a browser each."""

import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

TIMEOUT = 300


class Client:
    def __init__(self, url: str) -> None:
        self._url, self._http = url, requests.Session()
        self._http.trust_env = False
        self._http.get(f"{url}/_stcore/health", timeout=TIMEOUT)
        self._socket = connect(f"{url.replace('http', 'ws', 1)}/_stcore/stream", max_size=None, proxy=None).__enter__()
        self._session = ""
        self._elements: list[Any] = []
        self._run()

    def close(self) -> None:
        self._socket.close()
        self._http.close()

    @property
    def words(self) -> str:
        """The headings and alerts on the screen."""
        return " ".join(found.body for kind in ("heading", "alert") for found in self.elements(kind))

    def elements(self, kind: str) -> list[Any]:
        return [getattr(element, kind) for element in self._elements if element.WhichOneof("type") == kind]

    def upload(self, content: bytes, name: str = "mine.csv") -> float:
        """Seconds from the first byte sent to the end of the server's answer."""
        start, file_id = time.perf_counter(), f"file-{time.monotonic_ns()}"
        self._http.put(
            f"{self._url}/_stcore/upload_file/{self._session}/{file_id}",
            files={"file": (name, content)},
            headers={"X-Xsrftoken": str(self._http.cookies["_streamlit_xsrf"])},
            timeout=TIMEOUT,
        ).raise_for_status()
        state = WidgetState(id=self.elements("file_uploader")[0].id)
        state.file_uploader_state_value.uploaded_file_info.add(file_id=file_id, name=name, size=len(content))
        self._run(state)
        return time.perf_counter() - start

    def set_k(self, k: int) -> float:
        return self._run(WidgetState(id=self.elements("number_input")[0].id, double_value=k))

    def set_scaling(self, scaling: str) -> float:
        box = next(box for box in self.elements("selectbox") if "Scaling" in box.label)
        return self._run(WidgetState(id=box.id, string_value=scaling))

    def _run(self, *changed: WidgetState) -> float:
        start, request = time.perf_counter(), BackMsg()
        request.rerun_script.SetInParent()
        request.rerun_script.widget_states.widgets.extend(changed)
        self._socket.send(request.SerializeToString())
        self._elements = []
        while True:
            message = ForwardMsg.FromString(self._socket.recv(TIMEOUT, decode=False))
            if message.HasField("script_finished"):
                return time.perf_counter() - start
            self._session = message.new_session.initialize.session_id or self._session
            if message.delta.HasField("new_element"):
                self._elements.append(message.delta.new_element)
