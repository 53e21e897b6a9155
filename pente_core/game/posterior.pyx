"""The probability of each rating, given a person's results. It is compiled so that thousands of games cost no wait."""

from libc.math cimport exp, pow, sqrt


cdef enum:
    LOWEST = 400
    STEP = 20
    COUNT = 161

# The prior is a normal curve round a beginner's rating, on a floor that lets an expert be believed.
cdef double PRIOR_MEAN = 1250, PRIOR_DEVIATION = 350, PRIOR_FLOOR = 0.02
# Between two games this share of each rating moves a step up, and as much a step down, since people change.
cdef double DRIFT = 0.25


def estimates(list games not None):
    """The mean and the standard deviation after each game, which is the opponent's rating and a score from 0 to 1."""
    cdef double[COUNT] chances, strengths, before
    cdef double opponent, score, win, neighbours, mean, square, total = 1
    cdef int index
    cdef list found = []
    for index in range(COUNT):
        strengths[index] = pow(10, rating_at(index) / 400)
        chances[index] = exp(-pow((rating_at(index) - PRIOR_MEAN) / PRIOR_DEVIATION, 2) / 2) + PRIOR_FLOOR
    for opponent, score in games:
        for index in range(COUNT):
            before[index] = chances[index] / total
        opponent, total, mean, square = pow(10, opponent / 400), 0, 0, 0
        for index in range(COUNT):
            neighbours = before[max(index - 1, 0)] + before[min(index + 1, COUNT - 1)]
            win = strengths[index] / (strengths[index] + opponent)
            chances[index] = DRIFT * neighbours + (1 - 2 * DRIFT) * before[index]
            chances[index] *= win if score == 1 else 1 - win if score == 0 else sqrt(win * (1 - win))
            total += chances[index]
            mean += chances[index] * rating_at(index)
            square += chances[index] * rating_at(index) * rating_at(index)
        mean /= total
        found.append((mean, sqrt(square / total - mean * mean)))
    return found


cdef inline double rating_at(int index) noexcept:
    return LOWEST + STEP * index
