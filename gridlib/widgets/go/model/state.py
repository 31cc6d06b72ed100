"""All the state of a Go board, and what each action does to it. There is no widget in here."""

from collections.abc import Callable
from typing import Any

from gridlib import go, learner
from gridlib.go.capture import place
from gridlib.go.sgf import properties
from gridlib.go.tree import Tree
from gridlib.widgets.go.model import words
from gridlib.widgets.go.model.computer import STAND_IN, YOURS, Computer, label
from gridlib.widgets.go.model.editing import Edits
from gridlib.widgets.go.model.games import Games
from gridlib.widgets.go.model.learners import Fault, Play, call_play, require_function
from gridlib.widgets.go.model.overlays import OVERLAYS, Overlays
from gridlib.widgets.messages import Messages

ESTIMATES = {"Candidate moves (estimate)": "candidates", "Ownership (estimate)": "ownership"}


class Model:
    """A tree of variations, and how it is being played, marked up, counted and looked at.

    Call `catch_up` before an action and `settle` after it.
    """

    def __init__(
        self,
        games: Games,
        messages: Messages,
        computer: Computer,
        overlays: Overlays,
        play: Play | None,
    ) -> None:
        require_function("play", play)
        self.games, self.messages, self.computer, self.overlays = (
            games,
            messages,
            computer,
            overlays,
        )
        self.own_play, self.edits = play, Edits()
        self.mode = "play"  # or "edit", "count" or "mark"
        self.overlay, self.brush, self.marker = "", go.BLACK, "triangle"
        self.numbers_moves, self.proposes = False, True
        self.is_browsing = False  # a record is being read, so its end stops nobody
        self.is_seen = False  # the computer does not think for a board that nobody looks at
        self.refused: go.Point = None
        self.wants_hint = False
        self._invited: go.Node | None = None  # where the bot may move, though the line goes on
        self._resigned_at: go.Node | None = None  # here, Undo takes the resignation back
        self._moment: object = None

    @property
    def tree(self) -> Tree:
        return self.games.current

    @property
    def game(self) -> go.Game:
        return self.tree.game

    @property
    def dead(self) -> frozenset[go.Point]:
        """The stones that the player has marked dead, or else those that the computer proposes."""
        if not self.game.rules.removes_dead_stones:
            return frozenset()
        marked, proposed = self.tree.dead, self.computer.answers.get("dead")
        if marked is None:
            return frozenset(proposed if isinstance(proposed, set) else ())
        return marked

    @property
    def is_bots_turn(self) -> bool:
        return self.game.to_play == self.computer.color and not self.game.is_over

    @property
    def can_undo(self) -> bool:
        if self.mode == "edit":
            return self.edits.can_undo(self.tree) or self.tree.depth > 0
        return self._has_just_resigned() or self._can_take_back()

    @property
    def can_redo(self) -> bool:
        return bool(self.tree.node.children) or (
            self.mode == "edit" and self.edits.can_redo(self.tree)
        )

    # Clicks and moves.

    def click(self, point: go.Point) -> None:
        """Play, edit, count or mark at a point, according to the mode."""
        if self.mode == "play" or point in (go.PASS, go.RESIGN):
            return self.play(point)
        position = self.game.position
        point = position.point(point)
        if self.mode == "edit":
            color = go.EMPTY if position[point] == self.brush else self.brush
            self.edits.change(self.tree, position.with_stones({point: color}), self.game.to_play)
            self.messages.announce(f"{position.name(point)} is {go.COLOR_NAMES[color].lower()}.")
        elif self.mode == "mark":
            properties.toggle_mark(self.tree.node, position.board, point, self.marker)
            self.messages.announce(f"The mark on {position.name(point)} has changed.")
        elif position[point] == go.EMPTY:
            raise ValueError("While counting, click a stone. To carry on the game, choose Play.")
        elif not self.game.rules.removes_dead_stones:
            raise ValueError("Tromp-Taylor rules take no stone off. Choose Play to capture it.")
        else:
            group = go.group_at(position, point)
            self.mark_dead(self.dead - group if point in self.dead else self.dead | group)

    def play(self, move: go.Point) -> None:
        """Make the player's move."""
        if self.mode != "play":
            raise ValueError("Choose Play before you pass.")
        if self.is_bots_turn and "move" not in self.computer.answers:  # unless the bot has failed
            advice = "" if self.computer.task == "move" else " Press Computer's move, or Undo."
            return self.messages.say(f"It is {go.COLOR_NAMES[self.game.to_play]}'s turn.{advice}")
        if self.is_browsing or self.tree.node in self.tree.conceded:
            self.tree.play_on()
        try:
            self._move(move)
        except Fault as fault:
            self.messages.say(str(fault), fault.kind)
        except go.IllegalMove:
            self.refused = move if move in self.game.position.graph else None
            raise

    def resign(self) -> None:
        self.tree.play(go.RESIGN, self.computer.human if self.computer.color else None)
        self._moved(self.game.prisoners)

    def invite_bot(self) -> None:
        """Have the bot move here, even if it has moved here before."""
        self._invited = self.tree.node
        self.computer.answers.pop("move", None)

    def ask_for_hint(self) -> None:
        if self.game.is_over:
            self.messages.say("Hint: pass. The game is finished.")
        self.wants_hint = self.mode == "play" and not self.game.is_over and not self.is_bots_turn

    def _move(self, move: go.Point) -> None:
        game, prisoners = self.game, self.game.prisoners
        if self.own_play is None or game.is_over or move in (go.PASS, go.RESIGN):
            self.tree.play(move)
        else:
            before, point, color = game.position, game.position.point(move), game.to_play
            after, captured = call_play(
                self.own_play, before, point, color, self.messages.show_printed
            )
            right, taken, _ = place(before, before.board.number(point), color)
            if before[point] == go.EMPTY and (after, len(captured)) == (right, len(taken)):
                self.tree.play(point, strict=False)  # only their function may refuse a move
            else:
                self.tree.impose(go.Move(color, point), after, len(captured))
        self._moved(prisoners)

    def _moved(self, prisoners_before: dict[int, int]) -> None:
        game, sentence = self.game, words.capture(self.game, prisoners_before)
        self._invited, self._resigned_at = self.tree.node, self.tree.node if game.resigned else None
        self.choose_mode_for_game()
        if game.resigned:
            self.messages.say(sentence, "success")
        elif game.is_over:
            self.messages.say("Both players passed, so the game is over. To play on, choose Play.")
        elif game.prisoners != prisoners_before or game.moves[-1].point == go.PASS:
            self.messages.say(sentence)
            self.messages.announce(f"{go.COLOR_NAMES[game.to_play]} to play.")
        else:
            self.messages.announce(f"{sentence} {go.COLOR_NAMES[game.to_play]} to play.")

    # Going back and forth.

    def undo(self) -> None:
        """Take back an edit or a move. Against a bot, go back to the player's own turn."""
        tree, start = self.tree, self.tree.node
        if not self.can_undo:
            advice = " To change the set-up, choose Edit." if any(self.game.position.colors) else ""
            raise go.IllegalMove(f"There is no move to undo.{advice}")
        if self.mode == "edit":
            self.edits.undo(tree) if self.edits.can_undo(tree) else tree.step(-1)
            return self.arrived()
        tree.resume() if self._has_just_resigned() else tree.step(-1)
        while self.is_bots_turn and self._can_take_back():
            tree.step(-1)
        if self.is_bots_turn and tree.node is not start:
            tree.go_to(start)
            raise go.IllegalMove("You have no move to undo.")
        self.arrived()

    def redo(self) -> None:
        """Do again what was undone. Against a bot, go on to the player's own turn."""
        tree = self.tree
        if self.mode == "edit" and self.edits.can_redo(tree):
            self.edits.redo(tree)
        elif tree.node is tree.line[-1]:
            raise go.IllegalMove(tree.fault or "There is no move to redo.")
        else:
            tree.step(1)
            while self.is_bots_turn and tree.node is not tree.line[-1]:
                tree.step(1)
        self.arrived()

    def travel(self, way: Callable[..., object], *arguments: Any) -> None:
        """Move the cursor by one of Tree's methods."""
        way(self.tree, *arguments)
        self.arrived()

    def arrived(self) -> None:
        """Say where the cursor now is."""
        self._invited = None
        self.choose_mode_for_game()
        node = self.tree.node
        self.messages.announce(f"Move {node.number}. {words.last_move(self.game)} {node.comment}")
        if self.tree.fault and node is self.tree.line[-1]:
            self.messages.say(self.tree.fault, "warning")
        elif self.game.resigned:
            self.messages.say(words.last_move(self.game))

    def _can_take_back(self) -> bool:
        node = self.tree.node
        return self.tree.depth > 0 and (properties.is_move(node) or not properties.is_set_up(node))

    def _has_just_resigned(self) -> bool:
        return bool(self.game.resigned) and self.tree.node is self._resigned_at

    def delete(self) -> None:
        self.travel(Tree.delete)
        self.messages.say("That move is deleted, with all that followed it.")

    # Other games.

    def start(self, tree: Tree) -> None:
        self.games.replace(tree)
        self.choose_mode_for_game()
        self.messages.announce("A new game.")

    def bring_back(self) -> None:
        self.games.bring_back()
        self.arrived()

    def open(self, way: Callable[..., tuple[str, str]], *arguments: Any) -> None:
        """Open a game by one of Games' methods."""
        self.messages.say(*way(*arguments))
        self.computer.choose("", self.computer.human)  # or a bot would add a move to it
        self.mode = "play"
        self.choose_mode_for_game()

    # Modes and settings.

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        if mode == "play" and self.game.is_over and not self.game.resigned:
            self.resume()
        self.messages.announce(f"{mode.capitalize()} mode.")

    def choose_mode_for_game(self) -> None:
        """Count at the end of a line that was finished or counted, and play anywhere else."""
        game, is_last = self.game, not self.tree.node.children
        if game.is_over and not game.resigned and not is_last:
            self.tree.resume()
        if self.mode in ("play", "count"):
            is_counted = not game.resigned and (game.is_over or self.tree.dead is not None)
            self.mode = "count" if is_counted and is_last and not self.is_browsing else "play"

    def resume(self) -> None:
        self.tree.resume()
        self.mode = "play"
        self.invite_bot()
        self.messages.say("The game goes on.")

    def set_overlay(self, overlay: str) -> None:
        self.overlay = overlay
        self.overlays.try_again()

    def set_turn(self, color: int) -> None:
        self.edits.change(self.tree, self.game.position, color)

    def clear(self) -> None:
        empty = self.game.position.with_stones(dict.fromkeys(self.tree.board.points, go.EMPTY))
        self.edits.change(self.tree, empty, self.game.to_play)
        self.messages.say("The board is clear. Undo brings the stones back.")

    def mark_dead(self, stones: Any) -> None:
        position = self.game.position
        dead = frozenset(map(position.point, stones))
        if empty := dead & position.stones(go.EMPTY):
            raise ValueError(f"There is no stone on {position.name(next(iter(empty)))}.")
        self.computer.answers["dead"] = None  # the player's word stands
        self.tree.count(dead)
        self.messages.announce(words.lead(self.game, self.game.score(self.dead)))

    # Before and after each action.

    def catch_up(self) -> None:
        """Take in what a cell has done to the game."""
        self.refused = None
        if self.tree.catch_up():
            self.choose_mode_for_game()

    def settle(self, deliver: Callable[[str, Any], object]) -> None:
        """Find the groups, and set the computer to work. It calls `deliver` with each answer."""
        game, computer = self.game, self.computer
        if self._moment != self._now():
            self._moment, self.wants_hint = self._now(), False
            computer.forget()
        if computer.level and computer.level not in computer.levels(game.position):
            cause = "numba" if game.position.shape else "a rectangular board"
            self.messages.say(f"{label(computer.level)} needs {cause}, so {label(STAND_IN)} plays.")
            computer.choose(STAND_IN, computer.human)
        if self.overlay and self.overlay in OVERLAYS.values() and self.mode != "count":
            self.overlays.update(game.position, self.messages.show_printed)
            if fault := self.overlays.fault:
                self.messages.say(str(fault), fault.kind)
        may_move = self.tree.node is self._invited or not self.tree.node.children
        wanted = {
            "move": self.mode == "play" and self.is_bots_turn and may_move,
            "dead": self.mode == "count" and self.proposes and self.tree.dead is None,
            "hint": self.wants_hint,
            "analysis": self.overlay in ESTIMATES.values(),
        }
        computer.work_on([task for task in wanted if wanted[task] and self.is_seen], game, deliver)

    def receive(self, task: str, answer: Any) -> None:
        """Act on an answer from the computer."""
        if self._moment != self._now():
            return  # a cell changed the game in the meantime
        if isinstance(answer, Exception):
            raise answer
        if task == "move":
            self._play_for_bot(answer)
        elif task == "dead":
            if not self.tree.has_stated_result:  # a guess must not overrule a record
                self.tree.count(frozenset(answer))
            self.messages.announce(words.lead(self.game, self.game.score(self.dead)))
        elif task == "hint":
            self.messages.announce(words.hint(self.game, answer))

    def _now(self) -> tuple[object, ...]:
        """Everything that the computer's answers depend on."""
        game = self.game
        return self.tree.node, game.position, game.to_play, game.is_over, game.komi, game.rules

    def _play_for_bot(self, outcome: learner.Outcome) -> None:
        side = go.COLOR_NAMES[self.game.to_play]
        instead = f"\nYou can play {side}'s move yourself, or choose another opponent."
        who = "Your bot" if self.computer.level == YOURS else "The bot"
        self.messages.show_printed(outcome.printed)
        if outcome.error:
            return self.messages.say(
                f"{who} stopped. {learner.explain(outcome.error)}{instead}", "error"
            )
        if outcome.value is None:
            return self.messages.say(
                f"{who} returns no move yet. Once it does, run this cell again.{instead}"
            )
        try:
            self.messages.say()
            self._move(outcome.value)
        except Fault as fault:
            self.messages.say(f"{fault}{instead}", fault.kind)
        except ValueError as error:
            reason = str(error)[-300:]
            self.messages.say(
                f"{who} chose a move that is not allowed. {reason}{instead}", "warning"
            )
