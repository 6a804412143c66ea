<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n%ex{12}</pattern>
    </encoder>
  </appender>
  <!-- MicroRaft warns of every election and change of members. -->
  <logger name="io.microraft" level="${raft.log:-ERROR}"/>
  <root level="${log:-WARN}">
    <appender-ref ref="console"/>
  </root>
</configuration>
