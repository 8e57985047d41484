"""The web application behind `discparse serve`."""

import threading
from collections.abc import Sequence

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge

from discparse.components.language import english_warning
from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.files import decode
from discparse.pipeline.parser import Parser
from discparse.pipeline.result import Parse
from discparse.viewer.page import templates


def _posted() -> Document:
    request = flask.request
    if request.is_json:
        body = request.get_json(silent=True)
        if not (
            isinstance(body, dict) and isinstance(body.get("text"), str) and type(body.get("id", "")) in (str, int)
        ):
            raise BadRequest('send a JSON object such as {"text": "It rained, so we left.", "id": "note"}')
        return Document(str(body.get("id", "text")), body["text"])
    if request.mimetype == "multipart/form-data":
        if (file := request.files.get("file")) and file.filename:
            return Document(file.filename.removesuffix(".txt"), decode(file.read(), file.filename))
        return Document("text", request.form.get("text", ""))
    return Document("text", decode(request.get_data(), "the request", request.mimetype_params.get("charset")))


def create_app(parser: Parser, hosts: Sequence[str] | None = None) -> flask.Flask:
    """With `hosts`, a request for any other name is refused, so that no web page reaches us by rebinding its own."""
    app, limit, busy = flask.Flask(__name__, static_folder=None), parser.options.max_characters, threading.Lock()
    size = 12 * limit + 4096  # JSON spends up to 12 bytes on a character.
    app.config.update(MAX_CONTENT_LENGTH=size, MAX_FORM_MEMORY_SIZE=size, TRUSTED_HOSTS=hosts)

    def form(error: str = "", text: str = "") -> str:
        return templates().get_template("form.html").render(error=error, text=text, limit=limit)

    def parsed() -> Parse:
        document = flask.g.document = _posted()
        if len(document.text) > limit:
            raise RequestEntityTooLarge
        with busy:
            return parser(document)

    @app.route("/", methods=["GET", "POST"])
    def page() -> ResponseReturnValue:
        return parsed().to_html() if flask.request.method == "POST" else form()

    @app.post("/parse")
    def relations() -> ResponseReturnValue:
        document = parsed()
        return {"relations": document.to_conll(), "warnings": list(filter(None, [english_warning(document)]))}

    def refuse(error: Exception) -> ResponseReturnValue:
        status, message = (
            (error.code or 500, error.description) if isinstance(error, HTTPException) else (400, str(error))
        )
        if isinstance(error, RequestEntityTooLarge):
            message = f"the text is over the limit of {limit:,} characters; split it, or raise --max-characters"
        if flask.request.path != "/":
            return {"error": message}, status
        sent = flask.g.get("document")
        return form(message or "", sent.text.encode(errors="replace").decode() if sent else ""), status

    app.register_error_handler(HTTPException, refuse)
    app.register_error_handler(InputError, refuse)
    return app
