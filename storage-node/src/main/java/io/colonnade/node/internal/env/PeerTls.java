package io.colonnade.node.internal.env;

import io.netty.handler.ssl.SslContext;

/** The two ends of mutual TLS between nodes. The server end must require a client certificate. */
public record PeerTls(SslContext server, SslContext client) {}
