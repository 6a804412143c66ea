package io.colonnade.it.objects;

import com.google.common.base.Throwables;
import io.colonnade.driver.Options;
import io.colonnade.driver.Session;
import io.colonnade.driver.internal.lane.Engine;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A real session, each of whose requests first passes through a test's hands. */
final class WatchedSession {
  interface Watcher {
    /** Returns the request's result. It may send the request first, or throw, or both. */
    Object request(Options options, Supplier<Object> send);
  }

  private WatchedSession() {}

  static Session of(Session real, Watcher watcher) {
    return (Session)
        proxy(
            (self, method, args) ->
                switch (method.getName()) {
                  case "with" -> of((Session) call(real, method, args), watcher);
                  case "engine" -> engine(Engine.of(real), watcher);
                  case "execute", "executeAll" ->
                      watcher.request(real.options(), () -> call(real, method, args));
                  case "executeAsync" -> async(watcher, real.options(), real, method, args);
                  default -> call(real, method, args);
                },
            Session.class,
            Engine.Provider.class);
  }

  private static Object engine(Engine real, Watcher watcher) {
    return proxy(
        (self, method, args) ->
            method.getName().equals("send")
                ? async(watcher, (Options) args[1], real, method, args)
                : call(real, method, args),
        Engine.class);
  }

  private static CompletableFuture<?> async(
      Watcher watcher, Options options, Object real, Method method, Object[] args) {
    try {
      return CompletableFuture.completedFuture(
          watcher.request(options, () -> ((CompletableFuture<?>) call(real, method, args)).join()));
    } catch (RuntimeException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private static Object proxy(InvocationHandler handler, Class<?>... types) {
    return Proxy.newProxyInstance(Session.class.getClassLoader(), types, handler);
  }

  private static Object call(Object target, Method method, Object[] args) {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(e.getCause());
      throw new AssertionError(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
