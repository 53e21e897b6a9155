"""The checked board: every value from Python is validated before it reaches the bitboards."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memcmp

from pente_core.rules.images cimport (
    SYMMETRY_COUNT, canonical_symmetry, draw_image, image_of_cell, image_of_effect, key_of_image,
)
from pente_core.rules.position cimport (
    BLACK, CAPTURE_RAYS, CELLS, EMPTY, G_OPENING, LINES, MAX_SIZE, MOST_CAPTURED, PAD, WHITE, RuleParameters,
    captured_cells, cell_at, cell_on_line, clear_position, column_of, empty_columns, five_starts, flip_stone,
    has_just_won, has_taken_enough, is_full, is_legal, legal_columns, place_stone, row_of, stone_at, take_back,
)
from pente_core.support.compat cimport lowest_bit

import operator

from pente_core.errors import IllegalMoveError, PenteError, quote, whole_number
from pente_core.rules.options import OPENINGS, VARIANTS, Outcome, Player, Rules
from pente_core.rules.point import COLUMNS, Point, off_the_board, parse_point
from pente_core.rules.position_text import Setup, read_position, write_position

cdef str LETTERS = "XO."
cdef tuple OWNERS = (Player.BLACK, Player.WHITE, None)
cdef object DEFAULT_RULES = Rules()
cdef RuleParameters DEFAULT_PARAMETERS = parameters_of(DEFAULT_RULES)
cdef tuple POINTS = tuple([Point(column_of(cell), row_of(cell)) for cell in range(CELLS)])
# Plain names skip the parser.
cdef dict POINT_NAMED = {str(point): point for point in POINTS if point.column < MAX_SIZE}
cdef object POINT_TYPE = Point
cdef dict CHECKED_RULES = {}


cdef object point_of(int cell):
    return POINTS[cell]


cpdef Board checked_board(object board):
    if not isinstance(board, Board):
        raise PenteError("expected a Board, not {value}", value=quote(board))
    return <Board>board


cpdef object each_move(object moves):
    """An iterator over a caller's moves, which may be text such as `"G7 H8"` or `"G7,H8"`."""
    if isinstance(moves, str):
        return iter(moves.replace(",", " ").split())
    if isinstance(moves, POINT_TYPE):
        return iter([moves])
    # A board iterates over its stones, which are not the moves that made it.
    if not isinstance(moves, Board):
        try:
            return iter(() if moves is None else moves)
        except TypeError:
            pass
    raise PenteError("moves must be text or a list of points, not {value}", value=quote(moves))


cdef tuple captured_points(int cell, int effect):
    cdef int[MOST_CAPTURED] cells
    cdef int index, count = captured_cells(cell, effect, cells)
    return tuple(sorted([POINTS[cells[index]] for index in range(count)]))


cdef object checked_rules(object size, object variant, object opening):
    """A subclass can skip the checks of Rules, so a board keeps rules of its own making."""
    if type(size) is not int or not isinstance(variant, str) or not isinstance(opening, str):
        return Rules(size=size, variant=variant, opening=opening)
    key = size, variant, opening
    if key not in CHECKED_RULES:
        CHECKED_RULES[key] = Rules(size=size, variant=variant, opening=opening)
    return CHECKED_RULES[key]


cdef RuleParameters parameters_of(object rules) except *:
    captures = VARIANTS[rules.variant]
    return RuleParameters(rules.size, OPENINGS.index(rules.opening), captures.longest, captures.stones_to_win)


cdef int colour_of(object player) except -1:
    if player is not OWNERS[BLACK] and player is not OWNERS[WHITE]:
        raise PenteError("expected a Player, not {value}", value=quote(player))
    return player is OWNERS[WHITE]


@cython.final
cdef class Board:
    """A game of Pente: the position, and the moves that led to it.

    `moves` is text such as `"G7 H8"`, or an iterable of points and names.
    `board[point]` is the owner of a point. Iterating gives the points that hold a stone, and `in` asks for one.
    Two boards are equal when their positions are, whatever the order of the moves.
    """

    def __cinit__(self):
        self.game_rules = DEFAULT_RULES
        clear_position(&self.state, DEFAULT_PARAMETERS)

    def __init__(self, moves=(), rules=None):
        if rules is None:
            rules = DEFAULT_RULES
        if not isinstance(rules, Rules):
            raise PenteError("expected Rules, not {value}", value=quote(rules))
        moves = each_move(moves)
        cdef RuleParameters parameters = DEFAULT_PARAMETERS
        if rules is not DEFAULT_RULES:
            rules = checked_rules(rules.size, rules.variant, rules.opening)
            parameters = parameters_of(rules)
        clear_position(&self.state, parameters)
        self.length, self.won, self.game_rules = 0, False, rules
        for number, move in enumerate(moves, 1):
            try:
                self.push(move)
            except IllegalMoveError as error:
                raise IllegalMoveError("move {number}: {reason}", number=number, reason=error) from None

    def push(self, move):
        """Play a point, or its name, for the side to move. Return the points that it captured."""
        cdef int cell, effect
        try:
            cell = self.cell_of(move)
        except PenteError as error:
            raise IllegalMoveError(error.template, **error.values) from None
        if self.won or not is_legal(&self.state, cell):
            self.refuse(cell)
        effect = place_stone(&self.state, cell)
        self.cells[self.length] = cell
        self.effects[self.length] = effect
        self.length += 1
        self.won = has_just_won(&self.state, effect)
        return captured_points(cell, effect) if effect & CAPTURE_RAYS else ()

    def pop(self):
        """Take the last move back, with its captures, and return it."""
        if self.length == 0:
            raise PenteError("there is no move to take back")
        self.length -= 1
        take_back(&self.state, self.cells[self.length], self.effects[self.length])
        self.won = False
        return POINTS[self.cells[self.length]]

    @property
    def turn(self):
        """The side to move."""
        return OWNERS[self.state.turn]

    @property
    def rules(self):
        """The rules of this game."""
        return self.game_rules

    @property
    def moves(self):
        """The moves so far. A board made by `from_position` starts with none."""
        return tuple([POINTS[self.cells[index]] for index in range(self.length)])

    @property
    def last_captured(self):
        """The points that the last move captured."""
        return captured_points(self.cells[self.length - 1], self.effects[self.length - 1]) if self.length else ()

    @property
    def outcome(self):
        """How the game ended, or None while it goes on."""
        cdef int winner = self.state.turn ^ 1
        if not self.won:
            return Outcome(None, "full") if is_full(&self.state) else None
        line = self.winning_line(winner)
        return Outcome(OWNERS[winner], "five" if line else "captures", line)

    def pairs(self, player):
        """The number of pairs that this player has captured. In Keryo it is half the stones, rounded down."""
        return self.state.taken[colour_of(player)] // 2

    def captured(self, player):
        """The number of stones that this player has captured."""
        return self.state.taken[colour_of(player)]

    def legal_moves(self):
        """Every point that can be played, row by row from the bottom. Empty once the game is over."""
        cdef list points = []
        cdef uint32_t columns
        cdef int row
        for row in range(0 if self.won else self.state.rules.size):
            columns = legal_columns(&self.state, row)
            while columns:
                points.append(POINTS[cell_at(lowest_bit(columns), row)])
                columns &= columns - 1
        return points

    def is_legal(self, move):
        """Whether `push` would take this move."""
        try:
            return not self.won and is_legal(&self.state, self.cell_of(move))
        except PenteError:
            return False

    def copy(self):
        """An independent board with the same position and moves."""
        cdef Board twin = Board.__new__(Board)
        twin.state, twin.cells, twin.effects = self.state, self.cells, self.effects
        twin.length, twin.won, twin.game_rules = self.length, self.won, self.game_rules
        return twin

    def with_rules(self, rules):
        """A new board with the same moves under other rules. Raises if a move breaks them."""
        if rules == self.game_rules:
            return self.copy()
        if self.start() != Board((), self.game_rules):
            raise PenteError("other rules need moves from the empty board, not a position")
        return Board(self.moves, rules)

    def key(self):
        """A 64-bit number that is the same for equal boards, on every machine and in every release."""
        return key_of_image(&self.state, 0)

    def transform(self, symmetry):
        """A new board, turned or mirrored with all its moves. `symmetry` is from 0 to 7.

        Add 1 to mirror the columns, 2 to mirror the rows, and 4 to swap the two after that.
        """
        if type(symmetry) is not int or not 0 <= symmetry < SYMMETRY_COUNT:
            symmetry = whole_number("symmetry", symmetry, 0, SYMMETRY_COUNT - 1)
        return self.image(symmetry)

    def canonical(self):
        """The one position that stands for all eight images of this one, and the symmetry that leads to it."""
        cdef int symmetry = canonical_symmetry(&self.state)
        return self.image(symmetry), symmetry

    def position(self):
        """The position as one line of text, which `from_position` reads."""
        captured = self.state.taken[BLACK], self.state.taken[WHITE]
        return write_position(Setup(self.game_rules, self.rows(), captured, self.turn))

    @staticmethod
    def from_position(text):
        """A board set up from the text of `position()`, with no moves to take back."""
        setup = read_position(text)
        cdef Board board = Board((), setup.rules)
        for row, letters in enumerate(setup.rows):
            for column, letter in enumerate(letters):
                if letter != LETTERS[EMPTY]:
                    flip_stone(&board.state, LETTERS.index(letter), cell_at(column, row))
                    board.state.stones += 1
        board.set_up(colour_of(setup.turn), setup.captured[BLACK], setup.captured[WHITE])
        return board

    @staticmethod
    def from_stones(black, white, *, turn, captured=(0, 0), rules=None):
        """A board set up from each side's points. `captured` counts the stones taken by black, then by white."""
        cdef Board board = Board((), rules)
        cdef int colour, cell
        for colour, points in enumerate((black, white)):
            for point in each_move(points):
                cell = board.cell_of(point)
                if stone_at(&board.state, cell) != EMPTY:
                    raise PenteError("{point} is given twice", point=POINTS[cell])
                flip_stone(&board.state, colour, cell)
                board.state.stones += 1
        if not isinstance(captured, (tuple, list)) or len(captured) != 2:
            raise PenteError("captured must be two numbers of stones, not {value}", value=quote(captured))
        captures = VARIANTS[board.game_rules.variant]
        counts = [whole_number("captured", count, 0, captures.most_stones) for count in captured]
        if counts[BLACK] % captures.stones_per_count or counts[WHITE] % captures.stones_per_count:
            raise PenteError("captured counts stones, which are taken in pairs, not {value}", value=quote(captured))
        board.set_up(colour_of(turn), counts[BLACK], counts[WHITE])
        return board

    def to_numpy(self):
        """The stones as a new int8 array, indexed `[row, column]`: 1 is black, -1 white and 0 empty."""
        import numpy  # Loaded here so that the game starts without it.

        values = "".join(self.rows()).encode().translate(bytes.maketrans(b"XO.", b"\x01\xff\x00"))
        return numpy.frombuffer(bytearray(values), dtype=numpy.int8).reshape(self.state.rules.size, -1)

    def svg(self, marks=()):
        """A picture of the board, as the text of an SVG file. A notebook shows it by itself.

        `marks` are points to ring, or a mapping from points to short labels.
        """
        from pente_core.rules.picture import svg_of  # It imports this module.

        return svg_of(self, marks)

    def _repr_svg_(self):
        return self.svg()

    def __getitem__(self, point):
        return OWNERS[stone_at(&self.state, self.cell_of(point))]

    def __iter__(self):
        cdef list points = []
        cdef uint32_t columns
        cdef int row
        for row in range(self.state.rules.size):
            columns = empty_columns(&self.state, row) ^ ((1U << self.state.rules.size) - 1)
            while columns:
                points.append(POINTS[cell_at(lowest_bit(columns), row)])
                columns &= columns - 1
        return iter(points)

    def __contains__(self, point):
        try:
            return stone_at(&self.state, self.cell_of(point)) != EMPTY
        except PenteError:
            return False

    def __eq__(self, other):
        if not isinstance(other, Board):
            return NotImplemented
        return memcmp(&self.state, &(<Board>other).state, sizeof(self.state)) == 0

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        return Board, (), (self.start().position(), " ".join(map(str, self.moves)))

    def __setstate__(self, state):
        if not (isinstance(state, tuple) and len(state) == 2 and isinstance(state[1], str)):
            raise PenteError("this pickled board is damaged")
        cdef Board board = Board.from_position(state[0])
        for move in state[1].split():
            board.push(move)
        self.state, self.cells, self.effects = board.state, board.cells, board.effects
        self.length, self.won, self.game_rules = board.length, board.won, board.game_rules

    def __repr__(self):
        start, moves = self.__reduce__()[2]
        if start != Board((), self.game_rules).position():
            return f"Board.from_position({self.position()!r})"
        return f"Board({moves!r}, {self.game_rules!r})"

    def __str__(self):
        rows = [f"{number:2} {' '.join(letters)}" for number, letters in enumerate(self.rows(), 1)]
        return "\n".join(["   " + " ".join(COLUMNS[:self.state.rules.size]), *reversed(rows)])

    cdef bint is_over(self) noexcept:
        return self.won or is_full(&self.state)

    cdef Board start(self):
        cdef Board start = self.copy()
        while start.length:
            start.pop()
        return start

    cdef Board image(self, int symmetry):
        cdef Board twin = Board.__new__(Board)
        cdef int index
        draw_image(&twin.state, &self.state, symmetry)
        for index in range(self.length):
            twin.cells[index] = image_of_cell(self.cells[index], symmetry, self.state.rules.size)
            twin.effects[index] = image_of_effect(self.effects[index], symmetry)
        twin.length, twin.won, twin.game_rules = self.length, self.won, self.game_rules
        return twin

    cdef int set_up(self, int turn, int by_black, int by_white) except -1:
        """Finish a position whose stones were put in place without moves."""
        self.state.taken[BLACK], self.state.taken[WHITE], self.state.turn = by_black, by_white, turn
        if has_taken_enough(&self.state, turn) or self.winning_line(turn):
            raise PenteError("in this position the side to move has already won")
        self.won = has_taken_enough(&self.state, turn ^ 1) or bool(self.winning_line(turn ^ 1))
        return 0

    cdef int cell_of(self, object point) except -1:
        if type(point) is not POINT_TYPE:
            if type(point) is str and point in POINT_NAMED:
                point = POINT_NAMED[point]
            elif not isinstance(point, (tuple, list)) and getattr(point, "shape", None) != (2,):
                point = parse_point(point, self.state.rules.size)
        try:
            column, row = point
            if type(column) is not int or type(row) is not int:
                column, row = operator.index(column), operator.index(row)
        except (TypeError, ValueError):
            raise PenteError("a point needs two whole numbers, not {value}", value=quote(point)) from None
        if not (0 <= column < self.state.rules.size and 0 <= row < self.state.rules.size):
            is_named = 0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE
            raise off_the_board(str(Point(column, row)) if is_named else quote(point), self.state.rules.size)
        return cell_at(column, row)

    cdef int refuse(self, int cell) except -1:
        cdef int centre = self.state.rules.size // 2
        if self.is_over():
            raise IllegalMoveError("{point} cannot be played: the game is over", point=POINTS[cell])
        if stone_at(&self.state, cell) != EMPTY:
            raise IllegalMoveError("{point} is already occupied", point=POINTS[cell])
        if self.state.rules.opening == G_OPENING and self.state.stones == 0:
            raise IllegalMoveError(
                "under the G rule the first move is the centre, {centre}", centre=Point(centre, centre)
            )
        if self.state.rules.opening == G_OPENING:
            raise IllegalMoveError(
                "under the G rule the first player's second move must be outside {corner}-{opposite}, and not three "
                "or four points from the centre along its row or column",
                corner=Point(centre - 2, centre - 2),
                opposite=Point(centre + 2, centre + 2),
            )
        if self.state.stones == 0:
            raise IllegalMoveError(
                "under the tournament rule the first move is the centre, {centre}", centre=Point(centre, centre)
            )
        raise IllegalMoveError(
            "under the tournament rule the first player's second move must be outside {corner}-{opposite}",
            corner=Point(centre - 2, centre - 2),
            opposite=Point(centre + 2, centre + 2),
        )

    cdef tuple winning_line(self, int colour):
        """The first run of five or more of this colour, or nothing."""
        cdef int direction, line, first, last
        cdef uint32_t stones
        for direction in range(4):
            for line in range(LINES):
                stones = self.state.lines[colour][direction][line] >> PAD
                if five_starts(stones):
                    first = lowest_bit(five_starts(stones))
                    last = first + lowest_bit(~(stones >> first))
                    return tuple([POINTS[cell_on_line(direction, line, place)] for place in range(first, last)])
        return ()

    cdef list rows(self):
        cdef int row, column, size = self.state.rules.size
        return [
            "".join([LETTERS[stone_at(&self.state, cell_at(column, row))] for column in range(size)])
            for row in range(size)
        ]
