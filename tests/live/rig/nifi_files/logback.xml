<configuration>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%d{HH:mm:ss.SSS} %level [%thread] %logger{40} %msg%n</pattern></encoder>
  </appender>
  <logger name="org.apache.lucene" level="ERROR"/>
  <logger name="org.apache.nifi.controller.repository" level="WARN"/>
  <logger name="org.apache.nifi.web.server.RequestLog" level="WARN"/>
  <logger name="org.eclipse.jetty" level="WARN"/>
  <logger name="org.springframework" level="WARN"/>
  <logger name="org.apache.zookeeper" level="ERROR"/>
  <logger name="py4j" level="WARN"/>
  <logger name="org.apache.nifi.web.security" level="WARN"/>
  <root level="INFO"><appender-ref ref="console"/></root>
</configuration>
