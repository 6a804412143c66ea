<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not pin the importer's Netty, Jackson or JUnit. -->
  <groupId>io.colonnade</groupId>
  <artifactId>colonnade-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>One version for all of Colonnade's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>protocol</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>driver-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>driver-mapper</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>storage-node</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>driver-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.colonnade</groupId>
        <artifactId>driver-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
