<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.colonnade</groupId>
    <artifactId>colonnade-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>test-servers</artifactId>
  <description>Starts Apache Cassandra and Colonnade nodes as processes, for tests and benchmarks.</description>

  <properties>
    <module.name>io.colonnade.servers</module.name>
  </properties>

  <dependencies>
    <!-- Orders the build, so that Cassandra's jars are in place first. Adds nothing to the class path. -->
    <dependency>
      <groupId>io.colonnade</groupId>
      <artifactId>cassandra-libs</artifactId>
      <version>5.0.9</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>io.colonnade</groupId>
      <artifactId>protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
  </dependencies>
</project>
