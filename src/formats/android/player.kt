    /** Numbers are kept as text, since a long array would pass the JVM's limit on the size of a method. */
    class Clip(
        /** For each point: intensity and sharpness in thousandths, and the milliseconds taken to reach them. */
        private val envelope: Array<String>,
        /** For each primitive: its id, its scale in thousandths, and its start in milliseconds. */
        private val primitives: Array<String>,
        /** For each step: its milliseconds, and its amplitude from 0 to 255. */
        private val waveform: Array<String>
    ) {
        private val points by lazy { rows(envelope, 3) }
        private val taps by lazy { rows(primitives, 3) }
        private val steps by lazy { rows(waveform, 2) }

        fun play(vibrator: Vibrator) {
            val effect = effectFor(vibrator)
            if (effect != null) vibrator.vibrate(effect)
        }

        fun effectFor(vibrator: Vibrator): VibrationEffect? {
            if (Build.VERSION.SDK_INT < 26 || !vibrator.hasVibrator()) return null
            return asPrimitives(vibrator) ?: asEnvelope(vibrator) ?: asWaveform(vibrator)
        }

        private fun asPrimitives(vibrator: Vibrator): VibrationEffect? {
            if (Build.VERSION.SDK_INT < 31 || taps.isEmpty()) return null
            val ids = taps.map { it[0] }.toIntArray()
            // One primitive that the phone lacks would silence them all.
            if (!vibrator.areAllPrimitivesSupported(*ids)) return null
            val lengths = vibrator.getPrimitiveDurations(*ids)
            val composition = VibrationEffect.startComposition()
            var now = 0
            for ((i, tap) in taps.withIndex()) {
                if (tap[2] < now) return null
                composition.addPrimitive(tap[0], tap[1] / 1000f, tap[2] - now)
                now = tap[2] + lengths[i]
            }
            return composition.compose()
        }

        private fun asEnvelope(vibrator: Vibrator): VibrationEffect? {
            if (Build.VERSION.SDK_INT < 36 || points.isEmpty() || !vibrator.areEnvelopeEffectsSupported()) return null
            val limits = vibrator.envelopeEffectInfo
            val lengths = limits.minControlPointDurationMillis..limits.maxControlPointDurationMillis
            if (points.size > limits.maxSize || points.any { it[2].toLong() !in lengths }) return null
            if (points.map { it[2].toLong() }.sum() > limits.maxDurationMillis) return null
            val builder = VibrationEffect.BasicEnvelopeBuilder().setInitialSharpness(points[0][1] / 1000f)
            for (point in points) builder.addControlPoint(point[0] / 1000f, point[1] / 1000f, point[2].toLong())
            return builder.build()
        }

        private fun asWaveform(vibrator: Vibrator): VibrationEffect? {
            if (Build.VERSION.SDK_INT < 26 || steps.isEmpty()) return null
            val levels = steps.map { it[1] }
            // A motor with no control of its amplitude would play the faintest step at full strength.
            val least = levels.fold(0) { most, level -> maxOf(most, level) } * 3 / 10
            val amplitudes = if (vibrator.hasAmplitudeControl()) levels else levels.map { if (it > least) 255 else 0 }
            return VibrationEffect.createWaveform(steps.map { it[0].toLong() }.toLongArray(), amplitudes.toIntArray(), -1)
        }

        private fun rows(lines: Array<String>, width: Int): List<List<Int>> =
            lines.flatMap { it.trim().split(" ") }.map { it.toInt() }.chunked(width)
    }
