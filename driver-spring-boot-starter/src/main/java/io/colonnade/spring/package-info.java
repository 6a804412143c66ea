/**
 * Auto-configuration for Spring Boot 3.5 and 4: a session, a mapper, and a bean for each entity's
 * repository and each DAO. It uses the driver, the mapper and, on request, the embedded node.
 */
@NullMarked
package io.colonnade.spring;

import org.jspecify.annotations.NullMarked;
