package io.colonnade.node.internal.admin;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.METHOD_NOT_ALLOWED;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.node.internal.auth.Authenticator;
import io.colonnade.node.internal.env.Callback;
import io.colonnade.node.internal.env.Loop;
import io.colonnade.protocol.error.CqlException;
import io.colonnade.protocol.error.ErrorCode;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Base64;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one HTTP request, and closes its connection. */
final class AdminHandler extends SimpleChannelInboundHandler<HttpObject> {
  private static final Logger log = LoggerFactory.getLogger(AdminHandler.class);
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String BASIC = "Basic ";

  /**
   * What is served.
   *
   * @param authenticator null if no login is required
   * @param renderer where pages are made, which is too slow for a loop the first time
   */
  record Site(
      BooleanSupplier ready,
      Pages pages,
      @Nullable Authenticator authenticator,
      Executor renderer) {}

  private final Site site;
  private final Channel channel;
  private final Loop loop;
  private boolean taken;

  AdminHandler(Site site, Channel channel, Loop loop) {
    this.site = site;
    this.channel = channel;
    this.loop = loop;
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
    if (taken || !(message instanceof HttpRequest request)) {
      return;
    }
    taken = true;
    if (request.decoderResult().isFailure()) {
      respond(BAD_REQUEST, TEXT, "This is not an HTTP request, or it is too long.\n");
    } else if (request.method().equals(HttpMethod.GET)
        || request.method().equals(HttpMethod.HEAD)) {
      route(request);
    } else {
      respond(METHOD_NOT_ALLOWED, TEXT, "This port is read-only.\n");
    }
  }

  private void route(HttpRequest request) {
    switch (new QueryStringDecoder(request.uri()).rawPath()) {
      case "/health" -> respond(OK, TEXT, "alive\n");
      case "/ready" -> {
        boolean ready = site.ready.getAsBoolean();
        respond(ready ? OK : SERVICE_UNAVAILABLE, TEXT, ready ? "ready\n" : "not serving\n");
      }
      case "/metrics" -> afterLogin(request, Metrics.CONTENT_TYPE, site.pages::metrics);
      case "/" -> afterLogin(request, "text/html; charset=utf-8", site.pages::status);
      default -> respond(NOT_FOUND, TEXT, "The pages are /, /metrics, /health and /ready.\n");
    }
  }

  private void afterLogin(HttpRequest request, String type, Supplier<String> page) {
    Runnable show = () -> site.renderer.execute(() -> respond(OK, type, page.get()));
    if (site.authenticator == null) {
      show.run();
      return;
    }
    String[] login = basicLogin(request).split(":", 2);
    if (login.length < 2) {
      respond(UNAUTHORIZED, TEXT, "Log in with the name and password of any role.\n");
      return;
    }
    site.authenticator.authenticate(
        login[0], login[1].getBytes(UTF_8), loop, Callback.of(role -> show.run(), this::refuse));
  }

  /** Returns {@code name:password}, or nothing if the request does not carry them. */
  private static String basicLogin(HttpRequest request) {
    String header = request.headers().get(HttpHeaderNames.AUTHORIZATION, "");
    if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return "";
    }
    try {
      return new String(Base64.getDecoder().decode(header.substring(BASIC.length())), UTF_8);
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }

  private void refuse(CqlException error) {
    boolean wrong = error.code() == ErrorCode.BAD_CREDENTIALS;
    respond(wrong ? UNAUTHORIZED : SERVICE_UNAVAILABLE, TEXT, error.getMessage() + "\n");
  }

  private void respond(HttpResponseStatus status, String type, String body) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.wrappedBuffer(body.getBytes(UTF_8)));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes())
        .set(HttpHeaderNames.CONNECTION, "close")
        .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
        .set(HttpHeaderNames.ALLOW, "GET, HEAD")
        .set("x-content-type-options", "nosniff")
        .set("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'");
    if (status.equals(UNAUTHORIZED)) {
      response
          .headers()
          .set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"Colonnade\", charset=\"UTF-8\"");
    }
    channel.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    log.debug("The HTTP connection from {} failed", channel.remoteAddress(), cause);
    channel.close();
  }
}
