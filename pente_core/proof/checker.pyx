"""Checks that a strategy wins. It knows only the rules, and believes nothing that the strategy says.

At the winner's turn it asks the strategy for a move, and plays it if it is legal. At the loser's turn it tries every
legal reply. The strategy wins if every such game ends with a winning move of the winner, in the time that it claimed.

Three shortcuts let it play many replies in one go. Each is argued where it is taken, and tested against brute force.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from pente_core.proof.shapes cimport HELPFUL, ROWS, SHARP, add_points
from pente_core.rules.board cimport Board, colour_of, point_of
from pente_core.rules.images cimport canonical_symmetry, row_of_image
from pente_core.rules.position cimport (
    MAX_SIZE, PAD, Position, cell_at, cell_on_line, column_of, has_just_won, is_full, is_legal,
    legal_columns, line_of, place_stone, ray_step, row_of, stones_around, take_back,
)
from pente_core.support.compat cimport load_shared, lowest_bit, release, reserve, store_shared
from pente_core.support.random cimport scramble

from pente_core.errors import PenteError


cdef enum:
    # In place of a number of moves: the strategy did not win. `game.cells` then holds the line.
    ESCAPED = -1
    NOWHERE = -1


# A whole position with the loser to move, and not a hash of one: two that differ can never be taken for each other.
cdef struct Picture:
    uint64_t rows[MAX_SIZE]
    int taken[2]


cdef struct Memory:
    Picture picture
    int64_t moves
    int64_t work


cdef class Strategy:
    """Whatever answers for the winner."""

    cdef int move(self, const Game* game) noexcept nogil:
        return NOWHERE

    cdef int forcing_move(self, const Game* game) noexcept nogil:
        """The first move of a win in which each move threatens to win at once, or NOWHERE."""
        return NOWHERE


@cython.final
cdef class Checker:
    """Checks positions under one set of rules, for one winner. `positions` counts its requests for a move."""

    cdef Strategy strategy
    cdef object rules
    cdef int winner
    cdef Game game
    cdef Memory* memories
    cdef size_t pairs_of_memories
    cdef uint64_t is_stopped
    cdef readonly int64_t positions

    def __cinit__(self, Strategy strategy, rules, winner, size_t memory_mb):
        self.strategy, self.rules, self.winner = strategy, rules, colour_of(winner)
        self.pairs_of_memories = max((memory_mb << 20) // (2 * sizeof(Memory)), <size_t>1)
        self.memories = <Memory*>reserve(self.pairs_of_memories * 2 * sizeof(Memory))
        if self.memories == NULL:
            raise PenteError("there is not enough memory for a hash table of {size} MB", size=memory_mb)

    def __dealloc__(self):
        if self.memories != NULL:
            release(self.memories, self.pairs_of_memories * 2 * sizeof(Memory))

    def check(self, Board board, int moves_left):
        """The most moves that the winner needed from here, and no line. Or None, and a line that escapes."""
        cdef int moves
        self.set_up(board, moves_left)
        with nogil:
            moves = self.winners_turn(NULL) if board.state.turn == self.winner else self.losers_turn(NOWHERE, NULL)
        if moves == ESCAPED:
            return None, tuple([point_of(cell) for cell in self.game.cells[:self.game.length]])
        return moves, ()

    def idle_replies(self, Board board, int moves_left):
        """The replies that shortcut 2 beats all at once, and in how many moves."""
        cdef uint32_t[ROWS] touched
        self.set_up(board, moves_left)
        cdef int moves = self.try_a_pass(touched)
        return [move for move in board.legal_moves() if not touched[move.row] >> move.column & 1], moves

    def stop(self):
        """From another thread, make this and every later check fail at once."""
        store_shared(&self.is_stopped, 1)

    cdef int set_up(self, Board board, int moves_left) except -1:
        if board.is_over() or board.game_rules != self.rules:
            raise ValueError("the game is over, or has other rules")
        self.game.position, self.game.moves_left, self.game.length = board.state, moves_left, 0
        return 0

    cdef inline int play(self, int cell) noexcept nogil:
        self.game.cells[self.game.length] = cell
        self.game.length += 1
        return place_stone(&self.game.position, cell)

    cdef inline void undo(self, int cell, int effect) noexcept nogil:
        self.game.length -= 1
        take_back(&self.game.position, cell, effect)

    cdef int winners_turn(self, uint32_t* touched) noexcept nogil:
        """Play the strategy's move. Returns the most moves that the winner needs, this one included.

        `touched` is NULL, except during shortcut 2.
        """
        cdef Position* position = &self.game.position
        if self.game.moves_left < 1:
            return ESCAPED
        self.positions += 1
        cdef int cell = self.strategy.forcing_move(&self.game) if touched else self.strategy.move(&self.game)
        if not (is_on_board(position, cell) and is_legal(position, cell)):
            return ESCAPED
        if touched:
            add_point(touched, cell)
            add_prey(touched, position, cell)
        cdef int later_moves = 0, effect = self.play(cell)
        if not has_just_won(position, effect):
            self.game.moves_left -= 1
            later_moves = self.losers_turn(cell, touched)
            if later_moves == ESCAPED:
                return ESCAPED
            self.game.moves_left += 1
        self.undo(cell, effect)
        return later_moves + 1

    cdef int losers_turn(self, int last_cell, uint32_t* touched) noexcept nogil:
        """Beat every reply. Returns the most moves that the winner needs after any of them."""
        cdef Position* position = &self.game.position
        if is_full(position) or self.game.moves_left < 1:
            return ESCAPED
        cdef int win_point = NOWHERE if last_cell == NOWHERE else find_win_point(position, last_cell)
        if win_point == NOWHERE:
            return ESCAPED if touched else self.try_all_replies_once()

        # Shortcut 1. The winner could win at once on `win_point`. Take a reply on another point that neither captures
        # nor makes five. It does not end the game, and all that it changes is to fill one other empty point. A five
        # or a capture is made of the new stone and of stones that were already there, so `win_point` still wins, with
        # one move. Only the other replies have to be played.
        cdef uint32_t[ROWS] replies
        cdef int row
        memset(replies, 0, sizeof(replies))
        add_point(replies, win_point)
        add_points(replies, position, SHARP)
        if touched:
            add_points(touched, position, HELPFUL)
            for row in range(position.rules.size):
                touched[row] |= replies[row]
        return self.try_replies(replies, touched)

    cdef int try_a_pass(self, uint32_t* touched) noexcept nogil:
        """Fill `touched`. Returns the most moves that the winner needs after a reply on any other point."""
        # Shortcut 2. Let the loser pass, and suppose that the winner then wins with a win point after each move.
        # Those games are also the games after a reply on any point that they leave untouched, with that one extra
        # stone standing by. A point is touched if
        #   a. a stone on it would capture or make five now, or would be a reply of shortcut 1 later;
        #   b. the winner plays on it, or a stone on it could be captured by one of the winner's moves;
        #   c. at one of the loser's turns, a stone on it would help a reply to capture or to make five.
        # By a, the reply only adds the stone, and the loser never needs its point. By b, each move of the winner is
        # legal and does the same as before. By c, the same replies capture or make five, and they do the same as
        # before. So shortcut 1 leaves the same replies to play, and each game ends in the same way. The board is never
        # full, since the winner's next point is empty.
        cdef Game before_pass = self.game
        memset(touched, 0, ROWS * sizeof(uint32_t))
        add_points(touched, &self.game.position, SHARP)
        self.game.position.turn ^= 1
        cdef int moves = self.winners_turn(touched)
        self.game = before_pass
        if moves == ESCAPED:
            memset(touched, 255, ROWS * sizeof(uint32_t))
        return moves

    cdef int try_all_replies(self) noexcept nogil:
        cdef uint32_t[ROWS] touched
        cdef int moves_after_pass = self.try_a_pass(touched)
        cdef int moves = self.try_replies(touched, NULL)
        return ESCAPED if moves == ESCAPED else max(moves, moves_after_pass)

    cdef int try_all_replies_once(self) noexcept nogil:
        # Shortcut 3. What can happen next depends only on the stones, the captures and the turn, and the rules are the
        # same when the board is turned or mirrored. So a position is won if it, or an image of it, was won before.
        # A memory is written only after every reply has been beaten. Forgetting one only costs time.
        cdef Picture picture
        cdef Memory* pair = self.memories + 2 * (draw_picture(&picture, &self.game.position) % self.pairs_of_memories)
        cdef int index
        for index in range(2):
            if 0 < pair[index].moves <= self.game.moves_left:
                if memcmp(&pair[index].picture, &picture, sizeof(Picture)) == 0:
                    return pair[index].moves
        cdef int64_t work = -self.positions
        cdef int moves = ESCAPED if load_shared(&self.is_stopped) else self.try_all_replies()
        work += self.positions
        if moves != ESCAPED:
            # The first of a pair keeps the costliest position, and the second the newest.
            index = work < pair[0].work
            pair[index].picture, pair[index].moves, pair[index].work = picture, moves, work
        return moves

    cdef int try_replies(self, const uint32_t* replies, uint32_t* touched) noexcept nogil:
        """Play each legal one of these."""
        cdef Position* position = &self.game.position
        cdef uint32_t columns
        cdef int row, cell, effect, moves, most_moves = 1
        for row in range(position.rules.size):
            columns = replies[row] & legal_columns(position, row) if replies[row] else 0
            while columns:
                cell = cell_at(lowest_bit(columns), row)
                columns &= columns - 1
                effect = self.play(cell)
                moves = ESCAPED if has_just_won(position, effect) or is_full(position) else self.winners_turn(touched)
                if moves == ESCAPED:
                    return ESCAPED
                self.undo(cell, effect)
                most_moves = max(most_moves, moves)
        return most_moves


cdef inline void add_point(uint32_t* points, int cell) noexcept nogil:
    points[row_of(cell)] |= 1U << column_of(cell)


cdef inline void add_prey(uint32_t* points, const Position* position, int cell) noexcept nogil:
    """Add the points between a move and an own stone that could flank a run, unless all of them are empty."""
    cdef uint32_t own, enemy
    cdef int ray, sign, run, steps
    for ray in range(8):
        own = stones_around(position, position.turn, cell, ray >> 1)
        enemy = stones_around(position, position.turn ^ 1, cell, ray >> 1)
        sign = -1 if ray & 1 else 1
        # Any run with only one stone missing has one of its first two.
        if (enemy >> (4 + sign) | enemy >> (4 + 2 * sign)) & 1:
            for run in range(2, position.rules.longest_capture + 1):
                if own >> (4 + (run + 1) * sign) & 1:
                    for steps in range(1, run + 1):
                        add_point(points, cell + steps * ray_step(ray))


cdef inline bint is_on_board(const Position* position, int cell) noexcept nogil:
    return cell >= 0 and column_of(cell) < position.rules.size and row_of(cell) < position.rules.size


cdef uint64_t draw_picture(Picture* picture, const Position* position) noexcept nogil:
    """Draw one image of the position, the same for all eight. Returns a number that says where to look for it."""
    cdef int row, symmetry = canonical_symmetry(position)
    cdef uint64_t address = 0
    memset(picture, 0, sizeof(Picture))
    picture.taken[0], picture.taken[1] = position.taken[0], position.taken[1]
    for row in range(position.rules.size):
        picture.rows[row] = row_of_image(position, symmetry, row)
        address = scramble(address + picture.rows[row] + 1)
    return address


cdef inline int find_win_point(Position* position, int cell) noexcept nogil:
    """A point in line with the last move where its owner would win with one more, or NOWHERE.

    The patterns only suggest points. The rules decide, and a win point that is missed only costs time.
    """
    cdef int direction, line, point, effect, owner = position.turn ^ 1
    cdef bint has_won
    cdef uint32_t own, enemy, places
    for direction in range(4):
        line = line_of(cell, direction)
        own, enemy = position.lines[owner][direction][line], position.lines[position.turn][direction][line]
        places = own >> 1 & own >> 2 & (own >> 3 & (own >> 4 | own << 1) | own << 1 & own << 2)
        places |= own << 1 & own << 2 & own << 3 & (own << 4 | own >> 1)
        if position.taken[owner] + position.rules.longest_capture >= position.rules.stones_to_win:
            places |= enemy >> 1 & enemy >> 2 | enemy << 1 & enemy << 2
        places = (places & ~(own | enemy)) >> PAD
        while places:
            point = cell_on_line(direction, line, lowest_bit(places))
            places &= places - 1
            if is_on_board(position, point) and is_legal(position, point):
                position.turn = owner
                effect = place_stone(position, point)
                has_won = has_just_won(position, effect)
                take_back(position, point, effect)
                position.turn = owner ^ 1
                if has_won:
                    return point
    return NOWHERE
