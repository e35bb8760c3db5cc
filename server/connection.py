"""One page's socket: its commands come in, and its updates go out."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from sixgun.agents.presentation.standing_orders import StandingOrder
from sixgun.engine import InputError

from . import advice, commands, controls
from .addresses import Addresses
from .limits import LONGEST_SILENCE, SECONDS_BETWEEN_MESSAGES
from .live_fight import LiveFight
from .publisher import Publisher
from .ride_room import RideRoom
from .rooms import Room, Rooms, failure_in_words
from .store import HOST, Role
from .updates import Pong, Refusal, Update
from .viewpoint import PutQuestion

_encode = msgspec.json.Encoder().encode
_GONE = (WebSocketDisconnect, RuntimeError, trio.BusyResourceError)  # In sending to a closed page.
_NOT_ALLOWED = "You may not do that in this game."
_CLOSED_TO_GUESTS = "This game can't be played just now. Its host can see why."


async def serve_socket(
    socket: WebSocket, rooms: Rooms, game: str, role: Role, addresses: Addresses
) -> None:
    await socket.accept()
    try:
        async with rooms.entered(game, role) as room:
            await Connection(socket, room, role).serve(Publisher(room, role, addresses))
        failure = room.failure and (room.failure if role == HOST else _CLOSED_TO_GUESTS)
    except Exception as error:
        failure = failure_in_words(error)
    with suppress(*_GONE):
        if failure:
            await socket.send_text(_encode(Refusal(failure, is_final=True)).decode())
        await socket.close()


class Connection:
    def __init__(self, socket: WebSocket, room: Room, role: Role) -> None:
        self._socket, self._room, self._role = socket, room, role
        self._sending = trio.Lock()
        self._advising: dict[type, trio.CancelScope] = {}  # By the kind of command that asked.
        self._nursery: trio.Nursery

    async def serve(self, publisher: Publisher) -> None:
        """It ends when the page goes, or the room closes."""
        async with trio.open_nursery() as self._nursery:
            self._nursery.start_soon(self._listen)
            while update := await publisher.next_update():
                await self._send(update)
            self._nursery.cancel_scope.cancel()

    async def _send(self, update: Update) -> None:
        async with self._sending:
            try:
                await self._socket.send_text(_encode(update).decode())
            except _GONE:
                self._nursery.cancel_scope.cancel()

    async def _listen(self) -> None:
        lifetime = self._nursery.cancel_scope
        lifetime.deadline = trio.current_time() + LONGEST_SILENCE
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            lifetime.deadline = trio.current_time() + LONGEST_SILENCE
            next_allowed = trio.current_time() + SECONDS_BETWEEN_MESSAGES
            try:
                await self._obey(commands.decode_command(message.get("text") or ""))
            except (msgspec.DecodeError, RecursionError) as error:
                await self._send(Refusal(f"That is no command: {error}"))
            except InputError as error:
                await self._send(Refusal(str(error)))
            await trio.sleep_until(next_allowed)
        lifetime.cancel()

    async def _obey(self, command: commands.Command) -> None:
        room = self._room
        match command:
            case commands.Ping():
                await self._send(Pong())
            case commands.TakeWay() if isinstance(room, RideRoom):
                room.take_way(command.step, command.way)
            case commands.RideOn() if isinstance(room, RideRoom):
                room.ride_on()
            case commands.Answer() | commands.Plan() | commands.AskForHint() if room.fight:
                question = room.fight.question_for(self._role)
                if question and question.id == command.question:  # Or else it is stale.
                    await self._about_the_question(command, question, room.fight)
            case _ if room.fight:
                self._about_the_fight(command, room.fight)

    async def _about_the_question(
        self, command: commands.Command, question: PutQuestion, fight: LiveFight
    ) -> None:
        match command:
            case commands.Answer():
                fight.agent.answer(question.open, command.answers)
                self._stop_advising()
            case commands.Plan():
                update = advice.menu_after(question, command.extras)
                self._advise(command, partial(advice.forecast_after, question, command.extras))
                if command.extras:
                    await self._send(update)
            case commands.AskForHint():
                _require(controls.may_have_hints(self._role, fight))
                self._advise(command, partial(advice.hint_for, question))

    def _about_the_fight(self, command: commands.Command, fight: LiveFight) -> None:
        role, viewpoint = self._role, fight.viewpoint_of(self._role)
        match command:
            case commands.AskAll(is_wanted=True):
                fight.agent.wanting_all.update(viewpoint.seats)
            case commands.AskAll():
                fight.agent.wanting_all.difference_update(viewpoint.seats)
            case commands.AskForReview():
                _require(bool(viewpoint.seats and fight.match.result))
                self._advise(command, partial(advice.review_for, viewpoint, fight.match))
            case commands.Undo():
                _require(controls.may_undo(role, fight))
                if command.undos == fight.undos:
                    review = viewpoint.review if command.to_the_mistake else None
                    fight.undo(review.seq if review else None, self._refuse)
                    self._stop_advising()
            case commands.GiveOrder():
                _require(command.who in [ally.name for ally in controls.allies_of(role, fight)])
                fight.order(command.who, StandingOrder(command.verb, command.subject), self._refuse)
            case commands.Reseat():
                seats = list(dict.fromkeys(command.seats))
                _require(bool(seats))
                _require(controls.seats_that_may_change_hands(role, fight).issuperset(seats))
                fight.reseat(seats, command.by_hand, self._refuse)

    def _advise(self, command: commands.Command, work: Callable[[], Awaitable[Update]]) -> None:
        """It takes the place of any advice of its kind that is still being worked out."""

        async def work_and_send(scope: trio.CancelScope) -> None:
            with scope, suppress(InputError):  # The fight has been undone meanwhile.
                update = await work()
                self._nursery.start_soon(self._send, update)

        if earlier := self._advising.get(type(command)):
            earlier.cancel()
        scope = self._advising[type(command)] = trio.CancelScope()
        self._nursery.start_soon(work_and_send, scope)

    def _stop_advising(self) -> None:
        for scope in self._advising.values():
            scope.cancel()

    def _refuse(self, error: InputError) -> None:
        """A change is made in the room's own task, and the page may have gone by then."""
        text = str(error) if self._role == HOST else "That can't be done now."
        with suppress(RuntimeError):
            self._nursery.start_soon(self._send, Refusal(text))


def _require(is_allowed: bool) -> None:
    if not is_allowed:
        raise InputError(_NOT_ALLOWED)
