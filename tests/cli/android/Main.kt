import android.os.Build
import android.os.Vibrator

fun main() {
    for ((level, phone) in listOf(36 to Vibrator(true, true), 34 to Vibrator(true, true), 28 to Vibrator(false, false))) {
        Build.VERSION.SDK_INT = level
        Haptics.CLIP_2_TAPS_X.play(phone)
        MoreTapsHaptics.SWELL.play(phone)
    }
}
