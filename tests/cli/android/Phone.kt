// As much of Android's API as an exported clip uses. Each effect is a description of itself, and whatever the
// platform documents as illegal throws.
package android.os

object Build {
    object VERSION {
        var SDK_INT = 36
    }
}

class VibrationEffect(val description: String) {
    class Composition {
        private var text = "primitives"

        fun addPrimitive(id: Int, scale: Float, delay: Int): Composition {
            require(Build.VERSION.SDK_INT >= 30 && scale in 0f..1f && delay >= 0)
            text += " $id*$scale+$delay"
            return this
        }

        fun compose() = VibrationEffect(text)
    }

    class BasicEnvelopeBuilder {
        private var total = 0L
        private var last = 1f

        fun setInitialSharpness(sharpness: Float) = apply { require(sharpness in 0f..1f) }

        fun addControlPoint(intensity: Float, sharpness: Float, millis: Long) = apply {
            require(Build.VERSION.SDK_INT >= 36 && intensity in 0f..1f && sharpness in 0f..1f && millis in 20..1000)
            total += millis
            last = intensity
        }

        fun build() = VibrationEffect("envelope $total").also { check(last == 0f) }
    }

    companion object {
        fun startComposition() = Composition()

        fun createWaveform(timings: LongArray, amplitudes: IntArray, repeat: Int): VibrationEffect {
            require(timings.size == amplitudes.size && timings.sum() > 0 && amplitudes.all { it in 0..255 } && repeat == -1)
            return VibrationEffect((if (amplitudes.all { it % 255 == 0 }) "switched " else "waveform ") + timings.sum())
        }
    }
}

class EnvelopeInfo(
    val maxSize: Int = 16,
    val minControlPointDurationMillis: Long = 20,
    val maxControlPointDurationMillis: Long = 1000,
    val maxDurationMillis: Long = 16000
)

class Vibrator(private val isRich: Boolean, private val hasAmplitude: Boolean) {
    val envelopeEffectInfo = EnvelopeInfo()

    fun hasVibrator() = true
    fun hasAmplitudeControl() = hasAmplitude
    fun areEnvelopeEffectsSupported() = isRich.also { check(Build.VERSION.SDK_INT >= 36) }
    fun areAllPrimitivesSupported(vararg ids: Int) = isRich && ids.isNotEmpty()
    fun getPrimitiveDurations(vararg ids: Int) = IntArray(ids.size) { 20 }.also { check(Build.VERSION.SDK_INT >= 31) }
    fun vibrate(effect: VibrationEffect) = println(effect.description)
}
