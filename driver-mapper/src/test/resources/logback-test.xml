<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>
  <!-- It warns of every election, which is routine. -->
  <logger name="io.microraft" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="err"/>
  </root>
</configuration>
