"""The network in real numbers, and the gradient of its loss over a batch of positions.

In training a pattern's features are not free: one hidden layer makes them from the two sides of the window,
so rare patterns learn from common ones. The weights file stores only the results. So when training goes on
from a file, its features stay fixed, and that layer learns what to add to them.
"""

cimport cython
from libc.math cimport expf, log1pf, logf
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t
from libc.string cimport memcpy, memset

from pente_core.support.compat cimport Floats, release, reserve, vector_level
from pente_core.rules.position cimport MAX_POINTS
from pente_core.engine.network.layout cimport (
    CHANNELS, FEATURE_UNIT, HIDDEN, LANES, MAX_FEATURE, POOL_DIVISOR, Layers, capture_stage,
)
from pente_core.engine.network.windows cimport (
    CODES, PATTERNS, SIDES, digit_weight, empty_code, index_step, pattern_of, room, swapped_code,
)


cdef extern from * nogil:
    """
    PENTE_VECTORISE(pente_gradient_kernel)
    """
    void run_gradient_kernel "pente_gradient_kernel_at"(int level, void* job)


cdef enum:
    MIXERS = 128


cdef struct Model:
    float sides[2][3][SIDES][MIXERS]  # [which side][centre][side's code]
    float mixing[MIXERS][CHANNELS]
    Layers layers


cdef packed struct Sample:
    int8_t stones[MAX_POINTS]  # size * size of them: 1 for the side to move, -1 for the other
    uint8_t size
    uint8_t taken[2]
    int16_t best
    float chance  # of winning
    float policy_share  # of the loss


cdef struct Job:
    float first_features[PATTERNS][CHANNELS]
    float features[PATTERNS][CHANNELS]
    float feature_gradients[PATTERNS][CHANNELS]
    float sums[MAX_POINTS][LANES]
    float mixing_by_channel[CHANNELS][MIXERS]
    float logits[MAX_POINTS]
    uint16_t codes[MAX_POINTS][4]
    uint16_t patterns[CODES][2]  # as the side to move sees the code, and as the other does
    uint16_t code_of[PATTERNS]
    uint8_t is_blank[PATTERNS]
    uint8_t is_used[PATTERNS]
    uint8_t is_near[MAX_POINTS]
    const Model* model
    Model* gradients
    const Sample* samples
    int count
    bint is_rounded
    double value_loss
    double policy_loss
    double hits


MIXER_COUNT = MIXERS
MODEL_FLOATS = sizeof(Model) // sizeof(float)
SAMPLE_BYTES = sizeof(Sample)


@cython.final
cdef class Learner:
    """Working memory for one thread. Without `is_rounded` the loss is smooth, so its gradient can be checked."""

    cdef Job* job

    def __cinit__(self, const float[:, ::1] first_features not None, bint is_rounded=True):
        cdef int code
        if first_features.shape[0] != PATTERNS or first_features.shape[1] != CHANNELS:
            raise ValueError("an array has the wrong size")
        self.job = <Job*>reserve(sizeof(Job))
        if self.job == NULL:
            raise MemoryError
        memcpy(self.job.first_features, &first_features[0, 0], sizeof(self.job.first_features))
        self.job.is_rounded = is_rounded
        for code in range(CODES):
            self.job.patterns[code][0], self.job.patterns[code][1] = pattern_of(code), pattern_of(swapped_code(code))
            self.job.code_of[pattern_of(code)] = code
            # Only a window with no stones is the same for both colours.
            self.job.is_blank[pattern_of(code)] = code == swapped_code(code)

    def __dealloc__(self):
        if self.job != NULL:
            release(self.job, sizeof(Job))

    def measure(self, const float[::1] model, const uint8_t[::1] samples, float[::1] gradients):
        """Write the gradient of the summed loss. Return the sums of value loss, policy loss and best moves found."""
        cdef Job* job = self.job
        if model.shape[0] != MODEL_FLOATS or gradients.shape[0] != MODEL_FLOATS or samples.shape[0] < SAMPLE_BYTES:
            raise ValueError("an array has the wrong size")
        job.model, job.gradients = <const Model*>&model[0], <Model*>&gradients[0]
        job.samples, job.count = <const Sample*>&samples[0], samples.shape[0] // sizeof(Sample)
        with nogil:
            run_gradient_kernel(vector_level(), job)
        return job.value_loss, job.policy_loss, job.hits

    def features(self, const float[::1] model):
        """Every pattern's features, as the bytes of a float32 array."""
        cdef int pattern
        if model.shape[0] != MODEL_FLOATS:
            raise ValueError("an array has the wrong size")
        self.job.model = <const Model*>&model[0]
        for pattern in range(PATTERNS):
            make_features(self.job, pattern)
        return (<char*>self.job.features)[:sizeof(self.job.features)]


cdef inline float* reals(const void* layer) noexcept nogil:
    return <float*>layer


cdef inline void add_scaled(Floats target, const float* source, float factor, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        target[index] += factor * source[index]


cdef inline float dot(const float* left, const float* right, int count) noexcept nogil:
    """Of a multiple of 16 numbers, folded by halves because the compiler may not reorder a sum itself."""
    cdef float[16] lanes
    cdef float[4] quarter
    cdef int start, index
    for index in range(16):
        lanes[index] = left[index] * right[index]
    for start in range(16, count, 16):
        for index in range(16):
            lanes[index] += left[start + index] * right[start + index]
    for index in range(4):
        quarter[index] = (lanes[index] + lanes[8 + index]) + (lanes[4 + index] + lanes[12 + index])
    return (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])


cdef inline float above_zero(float value) noexcept nogil:
    return value if value > 0 else <float>0


cdef inline float activation(float total) noexcept nogil:
    cdef float ceiling = <float>MAX_FEATURE / FEATURE_UNIT
    total = above_zero(total)
    return total if total < ceiling else ceiling


cdef inline void dense(Floats outputs, int width, const float* inputs, int count, const float* weights) noexcept nogil:
    """Add a layer to the biases that `outputs` holds."""
    cdef float[LANES] totals
    cdef int source
    memcpy(totals, outputs, width * sizeof(float))
    for source in range(count):
        add_scaled(totals, weights + source * width, inputs[source], width)
    memcpy(outputs, totals, width * sizeof(float))


cdef inline void dense_back(
    Floats input_gradients, Floats weight_gradients, const float* inputs, int count, const float* weights,
    const float* gradients, int width,
) noexcept nogil:
    cdef int source
    for source in range(count):
        if inputs[source] > 0:
            input_gradients[source] += dot(weights + source * width, gradients, width)
            add_scaled(weight_gradients + source * width, gradients, inputs[source], width)


cdef inline void mix_sides(const Model* model, int code, Floats forward, Floats mirrored) noexcept nogil:
    cdef int unit, centre = code % 3, behind = code // 3 % SIDES, ahead = code // 3 // SIDES
    for unit in range(MIXERS):
        forward[unit] = above_zero(model.sides[0][centre][behind][unit] + model.sides[1][centre][ahead][unit])
        mirrored[unit] = above_zero(model.sides[0][centre][ahead][unit] + model.sides[1][centre][behind][unit])


cdef inline void make_features(Job* job, int pattern) noexcept nogil:
    """Rounded as the weights file will round them."""
    cdef float[MIXERS] forward, mirrored
    cdef float[CHANNELS] features
    cdef float feature, limit = MAX_FEATURE
    cdef int channel
    memset(features, 0, sizeof(features))
    if not job.is_blank[pattern]:
        memcpy(features, job.first_features[pattern], sizeof(features))
        mix_sides(job.model, job.code_of[pattern], forward, mirrored)
        add_scaled(forward, mirrored, 1, MIXERS)
        dense(features, CHANNELS, forward, MIXERS, <const float*>job.model.mixing)
    for channel in range(CHANNELS):
        feature = features[channel] * <float>FEATURE_UNIT
        if job.is_rounded:
            feature = <int>(feature + <float>4096.5) - 4096
        job.features[pattern][channel] = max(-limit, min(feature, limit)) / FEATURE_UNIT
        job.feature_gradients[pattern][channel] = 0


cdef inline void features_back(Job* job, int pattern) noexcept nogil:
    cdef float[MIXERS] forward, mirrored, mixer_gradients
    cdef float[CHANNELS] gradients
    cdef int unit, channel, code = job.code_of[pattern]
    cdef int centre = code % 3, behind = code // 3 % SIDES, ahead = code // 3 // SIDES
    cdef float feature, gradient, limit = <float>MAX_FEATURE / FEATURE_UNIT
    mix_sides(job.model, code, forward, mirrored)
    memset(mixer_gradients, 0, sizeof(mixer_gradients))
    for channel in range(CHANNELS):
        feature, gradient = job.features[pattern][channel], job.feature_gradients[pattern][channel]
        # A feature at its limit may only be pulled back.
        gradients[channel] = 0 if abs(feature) >= limit and feature * gradient < 0 else gradient
        add_scaled(mixer_gradients, job.mixing_by_channel[channel], gradients[channel], MIXERS)
    for unit in range(MIXERS):
        add_scaled(job.gradients.mixing[unit], gradients, forward[unit] + mirrored[unit], CHANNELS)
    for unit in range(MIXERS):
        gradient = mixer_gradients[unit]
        forward[unit] = gradient if forward[unit] > 0 else <float>0
        mirrored[unit] = gradient if mirrored[unit] > 0 else <float>0
    add_scaled(job.gradients.sides[0][centre][behind], forward, 1, MIXERS)
    add_scaled(job.gradients.sides[1][centre][ahead], forward, 1, MIXERS)
    add_scaled(job.gradients.sides[0][centre][ahead], mirrored, 1, MIXERS)
    add_scaled(job.gradients.sides[1][centre][behind], mirrored, 1, MIXERS)


cdef inline void encode(Job* job, const Sample* sample) noexcept nogil:
    """Find the codes. Points that no stone is near have no features, because their bias is never above zero."""
    cdef int point, row, column, direction, offset, centre, digit, size = sample.size
    memset(job.is_near, 0, sizeof(job.is_near))
    for row in range(size):
        for column in range(size):
            for direction in range(4):
                job.codes[row * size + column][direction] = empty_code(column, row, direction, size)
    for point in range(size * size):
        if sample.stones[point]:
            row, column, digit = point // size, point % size, 1 if sample.stones[point] > 0 else 2
            for direction in range(4):
                for offset in range(-room(column, row, direction, -1, size), room(column, row, direction, 1, size) + 1):
                    centre = point + offset * index_step(direction, size)
                    job.codes[centre][direction] += digit * digit_weight(offset)
                    job.is_near[centre] = True


cdef inline void pool_features(Job* job, int points, Floats pooled) noexcept nogil:
    cdef float[CHANNELS] sums
    cdef int point, view, direction, pattern, channel
    memset(pooled, 0, LANES * sizeof(float))
    for point in range(points):
        for view in range(2 * job.is_near[point]):
            memcpy(sums, reals(job.model.layers.feature_bias), sizeof(sums))
            for direction in range(4):
                pattern = job.patterns[job.codes[point][direction]][view]
                if not job.is_used[pattern]:
                    job.is_used[pattern] = True
                    make_features(job, pattern)
                add_scaled(sums, job.features[pattern], 1, CHANNELS)
            for channel in range(CHANNELS):
                job.sums[point][view * CHANNELS + channel] = activation(sums[channel])
            add_scaled(pooled + view * CHANNELS, &job.sums[point][view * CHANNELS], <float>1 / POOL_DIVISOR, CHANNELS)


cdef inline void learn_value(
    Job* job, const Sample* sample, const float* first, Floats first_gradients
) noexcept nogil:
    cdef float[HIDDEN] second, second_gradients
    cdef int unit
    memcpy(second, reals(job.model.layers.second_bias), sizeof(second))
    dense(second, HIDDEN, first, HIDDEN, reals(job.model.layers.second))
    for unit in range(HIDDEN):
        second[unit] = above_zero(second[unit])
    cdef float logit = reals(job.model.layers.value_bias)[0] + dot(second, reals(job.model.layers.value), HIDDEN)
    cdef float gradient = 1 / (1 + expf(-logit)) - sample.chance
    job.value_loss += above_zero(logit) - logit * sample.chance + log1pf(expf(-abs(logit)))
    reals(job.gradients.layers.value_bias)[0] += gradient
    add_scaled(reals(job.gradients.layers.value), second, gradient, HIDDEN)
    for unit in range(HIDDEN):
        second_gradients[unit] = gradient * reals(job.model.layers.value)[unit] if second[unit] > 0 else 0
    add_scaled(reals(job.gradients.layers.second_bias), second_gradients, 1, HIDDEN)
    dense_back(
        first_gradients, reals(job.gradients.layers.second), first, HIDDEN, reals(job.model.layers.second),
        second_gradients, HIDDEN,
    )


cdef inline void learn_policy(
    Job* job, const Sample* sample, const float* first, Floats first_gradients, Floats policy_weights
) noexcept nogil:
    """Leaves the gradient of each point's logit in `logits`."""
    cdef float[CHANNELS] policy_gradients
    cdef float total = 0, highest = 0
    cdef bint is_rated
    cdef int point, points = sample.size * sample.size
    memcpy(policy_weights, reals(job.model.layers.policy_bias), CHANNELS * sizeof(float))
    dense(policy_weights, CHANNELS, first, HIDDEN, reals(job.model.layers.policy))
    for point in range(points):
        is_rated = job.is_near[point] and not sample.stones[point]
        job.logits[point] = dot(job.sums[point], policy_weights, CHANNELS) if is_rated else 0
        highest = max(highest, job.logits[point])
    job.hits += sample.policy_share * (job.logits[sample.best] == highest)
    job.policy_loss -= sample.policy_share * (job.logits[sample.best] - highest)
    cdef float odds, far_odds = expf(-highest)
    for point in range(points):
        odds = expf(job.logits[point] - highest) if job.is_near[point] else far_odds
        job.logits[point] = 0 if sample.stones[point] else odds
        total += job.logits[point]
    job.policy_loss += sample.policy_share * logf(total)
    job.logits[sample.best] -= total
    memset(policy_gradients, 0, sizeof(policy_gradients))
    for point in range(points):
        job.logits[point] *= sample.policy_share / total
        if job.is_near[point]:
            add_scaled(policy_gradients, job.sums[point], job.logits[point], CHANNELS)
    add_scaled(reals(job.gradients.layers.policy_bias), policy_gradients, 1, CHANNELS)
    dense_back(
        first_gradients, reals(job.gradients.layers.policy), first, HIDDEN, reals(job.model.layers.policy),
        policy_gradients, CHANNELS,
    )


cdef inline void pool_back(
    Job* job, int points, const float* pooled_gradients, const float* policy_weights
) noexcept nogil:
    cdef float[CHANNELS] gradients, bias_gradients
    cdef float feature, gradient, logit_gradient, ceiling = <float>MAX_FEATURE / FEATURE_UNIT
    cdef int point, view, direction, pattern, channel
    memset(bias_gradients, 0, sizeof(bias_gradients))
    for point in range(points):
        for view in range(2 * job.is_near[point]):
            logit_gradient = 0 if view else job.logits[point]
            for channel in range(CHANNELS):
                feature = job.sums[point][view * CHANNELS + channel]
                gradient = pooled_gradients[view * CHANNELS + channel] / POOL_DIVISOR
                gradient += logit_gradient * policy_weights[channel]
                gradients[channel] = gradient * <float>((feature > 0) & (feature < ceiling))
            add_scaled(bias_gradients, gradients, 1, CHANNELS)
            for direction in range(4):
                pattern = job.patterns[job.codes[point][direction]][view]
                add_scaled(job.feature_gradients[pattern], gradients, 1, CHANNELS)
    add_scaled(reals(job.gradients.layers.feature_bias), bias_gradients, 1, CHANNELS)


cdef inline void learn_sample(Job* job, const Sample* sample) noexcept nogil:
    cdef float[LANES] pooled, pooled_gradients
    cdef float[HIDDEN] first, first_gradients
    cdef float[CHANNELS] policy_weights
    cdef int unit, points = sample.size * sample.size
    encode(job, sample)
    pool_features(job, points, pooled)
    cdef int own_stage = capture_stage(sample.taken[0]), enemy_stage = capture_stage(sample.taken[1])
    memcpy(first, reals(job.model.layers.first_bias[own_stage][enemy_stage]), sizeof(first))
    dense(first, HIDDEN, pooled, LANES, reals(job.model.layers.first))
    for unit in range(HIDDEN):
        first[unit] = above_zero(first[unit])
    memset(first_gradients, 0, sizeof(first_gradients))
    memset(pooled_gradients, 0, sizeof(pooled_gradients))
    learn_value(job, sample, first, first_gradients)
    learn_policy(job, sample, first, first_gradients, policy_weights)
    add_scaled(reals(job.gradients.layers.first_bias[own_stage][enemy_stage]), first_gradients, 1, HIDDEN)
    dense_back(
        pooled_gradients, reals(job.gradients.layers.first), pooled, LANES, reals(job.model.layers.first),
        first_gradients, HIDDEN,
    )
    pool_back(job, points, pooled_gradients, policy_weights)


cdef inline void gradient_kernel "pente_gradient_kernel"(void* argument) noexcept nogil:
    cdef Job* job = <Job*>argument
    cdef int index, unit, channel
    job.value_loss = job.policy_loss = job.hits = 0
    memset(job.gradients, 0, sizeof(Model))
    memset(job.is_used, 0, sizeof(job.is_used))
    for unit in range(MIXERS):
        for channel in range(CHANNELS):
            job.mixing_by_channel[channel][unit] = job.model.mixing[unit][channel]
    for index in range(job.count):
        learn_sample(job, &job.samples[index])
    for index in range(PATTERNS):
        if job.is_used[index] and not job.is_blank[index]:
            features_back(job, index)
