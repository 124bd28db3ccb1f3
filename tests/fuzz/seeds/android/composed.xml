<vibration-select>
  <vibration-effect>
    <primitive-effect name="click" scale="0.5" delayMs="20"/>
    <primitive-effect name="slow_rise"/>
  </vibration-effect>
</vibration-select>
