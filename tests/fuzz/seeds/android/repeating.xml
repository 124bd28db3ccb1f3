<vibration-effect>
  <waveform-effect>
    <waveform-entry durationMs="30" amplitude="200"/>
    <repeating>
      <waveform-entry durationMs="20" amplitude="0"/>
      <waveform-entry durationMs="40" amplitude="default"/>
    </repeating>
  </waveform-effect>
</vibration-effect>
