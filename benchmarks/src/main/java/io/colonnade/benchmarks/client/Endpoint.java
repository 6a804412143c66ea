package io.colonnade.benchmarks.client;

import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How both drivers connect.
 *
 * @param tls null for plain text
 */
public record Endpoint(
    InetSocketAddress server, Duration timeout, boolean lz4, @Nullable SSLContext tls) {}
