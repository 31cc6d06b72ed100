"""All the state of a Go board, and what each action does to it. There is no widget in here."""

from collections.abc import Callable, Iterable
from typing import Any

from gridlib import go, learner
from gridlib.bots.dead import removed_stones
from gridlib.go.capture import place
from gridlib.go.sgf import properties
from gridlib.go.tree import Tree
from gridlib.widgets.go import words
from gridlib.widgets.go.computer import STAND_IN, YOURS, Computer, label
from gridlib.widgets.go.editing import Edits
from gridlib.widgets.go.games import Games
from gridlib.widgets.go.overlays import ESTIMATES, OVERLAYS, Overlays
from gridlib.widgets.go.own_functions import Play, call_play
from gridlib.widgets.messages import Fault, Messages

MODES = ["play", "edit", "count", "mark"]


class Model:
    """A tree of variations, and how it is being played, marked up, counted and looked at.

    Call `settle` after each action.
    """

    put_aside: Callable[[], object]  # the board sets it, to add to its earlier work
    own_play: Play | None = None  # the learner's function for making a move
    mode = "play"
    overlay = ""
    brush = go.BLACK  # what a click puts down in Edit
    marker = "triangle"  # and in Mark
    numbers_moves = False
    proposes_dead = True
    is_viewer = False  # a record is being read, so its end stops nobody
    wants_hint = False
    refused: go.Point = None  # the point of the illegal click that was just made

    def __init__(
        self, games: Games, messages: Messages, computer: Computer, overlays: Overlays
    ) -> None:
        self.games, self.messages = games, messages
        self.computer, self.overlays = computer, overlays
        self._bot_may_move_at: go.Node | None = None  # even though the line goes on from there
        self._answered: object = None  # the `_question` to which the computer's answers belong

    @property
    def tree(self) -> Tree:
        return self.games.tree

    @property
    def game(self) -> go.Game:
        return self.tree.game

    @property
    def edits(self) -> Edits:
        return self.games.edits

    @property
    def is_bots_turn(self) -> bool:
        return self.game.to_play == self.computer.color and not self.game.is_over

    @property
    def can_undo(self) -> bool:
        if self.mode == "edit":
            return self.edits.can_undo(self.tree) or self.tree.depth > 0
        return self._has_own_resignation() or self._can_step_back()

    @property
    def can_redo(self) -> bool:
        has_edit = self.mode == "edit" and self.edits.can_redo(self.tree)
        return has_edit or bool(self.tree.node.children)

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
            group, is_crossed = go.group_at(position, point), point in (self.dead or ())
            dead = self.find_dead()
            self.mark_dead(dead - group if is_crossed else dead | group)

    def play(self, move: go.Point) -> None:
        """Make the player's move."""
        if self.mode != "play":
            raise ValueError("Choose Play before you pass.")
        if self.is_bots_turn and "move" not in self.computer.answers:  # unless the bot has failed
            advice = "" if self.computer.task == "move" else " Press Computer's move, or Undo."
            return self.messages.say(f"It is {go.COLOR_NAMES[self.game.to_play]}'s turn.{advice}")
        if self.is_viewer or self.tree.is_on_record:
            self.tree.allow_next_move()
        try:
            self._move(move)
        except Fault as fault:
            self.messages.say(str(fault), fault.kind)
        except go.IllegalMove:
            self.refused = move if move in self.game.position.graph else None
            raise

    def resign(self) -> None:
        self.tree.play(go.RESIGN, self.computer.human if self.computer.color else None)
        self._tell_move(self.game.prisoners)

    def invite_bot(self) -> None:
        """Have the bot move here, even if it has moved here before."""
        self._bot_may_move_at = self.tree.node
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
            show = self.messages.show_printed
            after, captured = call_play(self.own_play, before, point, color, show)
            right, taken, _ = place(before, before.board.number(point), color)
            if before[point] == go.EMPTY and (after, len(captured)) == (right, len(taken)):
                self.tree.play(point, strict=False)  # only their function may refuse a move
            else:
                self.tree.record_custom_move(go.Move(color, point), after, len(captured))
        self._tell_move(prisoners)

    def _tell_move(self, prisoners_before: dict[int, int]) -> None:
        game, sentence = self.game, words.move_and_capture(self.game, prisoners_before)
        self._bot_may_move_at = self.tree.node
        if game.is_over:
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
            self._undo_edit() if self.edits.can_undo(tree) else tree.step(-1)
            return self._tell_place()
        if self._has_own_resignation():
            tree.resume()
            self.messages.say("The resignation is taken back.")
        else:
            tree.step(-1)
        while self.is_bots_turn and self._can_step_back():
            tree.step(-1)
        if self.is_bots_turn and tree.node is not start:
            tree.go_to(start)
            raise go.IllegalMove("You have no move to undo.")
        self._tell_place()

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
        self._tell_place()

    def move_cursor(self, method: Callable[..., object], *arguments: Any) -> None:
        """Call one of Tree's methods, and say where the cursor then is."""
        method(self.tree, *arguments)
        self._tell_place()

    def promote(self) -> None:
        was_record, result = self.tree.is_record, self.tree.stated_result
        self.move_cursor(Tree.promote)
        if was_record and not self.tree.is_record:
            also = f", and their result, {result}" if result else ""
            self.messages.say(
                f"This line replaces the players' own moves{also}. Those are now a variation.",
                "warning",
            )

    def _undo_edit(self) -> None:
        # The tree holds no undone edit, so the set-up is put aside, once for a run of Undos.
        if any(self.game.position.colors) and not self.edits.can_redo(self.tree):
            self.put_aside()
        self.edits.undo(self.tree)

    def _tell_place(self) -> None:
        self._bot_may_move_at = None
        self.choose_mode_for_game()
        node = self.tree.node
        self.messages.announce(f"Move {node.number}. {words.last_move(self.game)} {node.comment}")
        if self.tree.fault and node is self.tree.line[-1]:
            self.messages.say(self.tree.fault, "warning")
        elif self.game.resigned:
            self.messages.say(words.last_move(self.game))

    def _can_step_back(self) -> bool:
        node = self.tree.node
        return self.tree.depth > 0 and (node.is_move or not properties.is_set_up(node))

    def _has_own_resignation(self) -> bool:
        return bool(self.game.resigned) and not self.tree.is_on_record

    # Modes and settings.

    def set_mode(self, mode: str) -> None:
        self.mode = mode
        if mode == "play" and self.game.is_over and not self.game.resigned:
            self.resume()
        elif mode == "count" and self.tree.is_resumed:
            self.tree.go_to(self.tree.node)  # no move was made, so the game is over after all
        self.messages.announce(f"{mode.capitalize()} mode.")

    def choose_mode_for_game(self) -> None:
        """Count where the game was finished or counted, and play anywhere else."""
        game, tree = self.game, self.tree
        if self.mode in ("play", "count"):
            is_counted = game.is_over or (tree.dead is not None and not tree.is_resumed)
            self.mode = "count" if is_counted and not (game.resigned or self.is_viewer) else "play"

    def resume(self) -> None:
        is_taken_back = self._has_own_resignation()
        self.tree.resume()
        self.mode = "play"
        self.invite_bot()
        self.messages.say("The resignation is taken back." if is_taken_back else "Play goes on.")

    def set_rules_and_komi(self, rules: go.Rules, komi: float | None) -> None:
        with self.games.not_counted_as_work():
            self.tree.set_rules_and_komi(rules, komi)
        if self.tree.is_record:
            self.messages.say(
                "The saved file will have these rules and this komi, in place of the players' own. "
                "Their moves and their result stay."
            )

    def set_overlay(self, overlay: str) -> None:
        self.overlay = overlay
        self.overlays.try_again()

    def set_turn(self, color: int) -> None:
        self.edits.change(self.tree, self.game.position, color)

    # Counting.

    @property
    def dead(self) -> frozenset[go.Point] | None:
        """The dead stones, or None until they have been found. Until then nobody has won."""
        if not self.game.rules.removes_dead_stones:
            return frozenset()
        if (marked := self.tree.dead) is not None:
            return marked
        proposed = self.computer.answers.get("dead") if self.proposes_dead else set()
        return frozenset(proposed) if isinstance(proposed, set) else None

    def find_dead(self) -> frozenset[go.Point]:
        """The dead stones. If the computer has not found them yet, it does so now."""
        if self.dead is None:
            self.computer.forget()
            self.computer.answers["dead"] = found = removed_stones(self.game)
            self.receive("dead", found)
        return self.dead or frozenset()

    def mark_dead(self, stones: Iterable[go.Point]) -> None:
        position = self.game.position
        dead = frozenset(map(position.point, stones))
        if empty := dead & position.stones(go.EMPTY):
            raise ValueError(f"There is no stone on {position.name(next(iter(empty)))}.")
        self.tree.mark_dead(dead)
        self.computer.answers.pop("dead", None)  # the crosses are now the player's
        self.messages.announce(words.winner(self.tree, self.game.score(self.dead or ())))

    # The computer's work.

    def settle(self, deliver: Callable[[str, Any], object], may_think: bool) -> None:
        """Find the groups, and set the computer to work. It calls `deliver` with each answer."""
        game, computer = self.game, self.computer
        if self._answered != self._question():
            self._answered, self.wants_hint = self._question(), False
            computer.forget()
        if computer.level and computer.level not in computer.levels(game.position):
            cause = "numba" if game.position.shape else "a rectangular board"
            self.messages.say(f"{label(computer.level)} needs {cause}, so {label(STAND_IN)} plays.")
            computer.choose(STAND_IN, computer.human)
        if self.overlay and self.overlay in OVERLAYS.values() and self.mode != "count":
            self.overlays.update(game.position, self.messages.show_printed)
            if fault := self.overlays.fault:
                self.messages.say(str(fault), fault.kind)
        if self.mode == "count" and game.is_over and not self.proposes_dead:
            self._record_count()
        may_move = self.tree.node is self._bot_may_move_at or not self.tree.node.children
        wanted = {
            "move": self.mode == "play" and self.is_bots_turn and may_move,
            "dead": self.mode == "count" and self.dead is None,
            "hint": self.wants_hint,
            "analysis": self.overlay in ESTIMATES.values(),
        }
        tasks = [task for task in wanted if wanted[task] and may_think]
        computer.work_on(tasks, game, deliver)

    def receive(self, task: str, answer: Any) -> None:
        """Act on an answer from the computer."""
        if isinstance(answer, Exception):
            raise answer
        if task == "move":
            with self.games.not_counted_as_work():
                self._play_for_bot(answer)
        elif task == "dead":
            self._record_count()
            self.messages.announce(words.winner(self.tree, self.game.score(answer)))
        elif task == "hint":
            self.messages.announce(words.hint(self.game, answer))

    def _question(self) -> tuple[object, ...]:
        """Everything that the computer's answers depend on."""
        game = self.game
        return self.tree.node, game.position, game.to_play, game.is_over, game.komi, game.rules

    def _record_count(self) -> None:
        """Write a count that the player did not make into the tree, but never into a record."""
        tree, dead = self.tree, self.dead
        is_wanted = tree.dead is None and tree.rules.removes_dead_stones and not tree.is_on_record
        if is_wanted and dead is not None:
            with self.games.not_counted_as_work():
                tree.mark_dead(dead)

    def _play_for_bot(self, outcome: learner.Outcome) -> None:
        side, say = go.COLOR_NAMES[self.game.to_play], self.messages.say
        instead = f"\nYou can play {side}'s move yourself, or choose another opponent."
        who = "Your bot" if self.computer.level == YOURS else "The bot"
        self.messages.show_printed(outcome.printed)
        if outcome.error:
            return say(f"{who} stopped. {learner.explain(outcome.error)}{instead}", "error")
        if outcome.value is None:
            return say(f"{who} returns no move yet. Once it does, run this cell again.{instead}")
        try:
            say()
            self._move(outcome.value)
        except Fault as fault:
            say(f"{fault}{instead}", fault.kind)
        except ValueError as error:
            say(f"{who} chose a move that is not allowed. {str(error)[-300:]}{instead}", "warning")
