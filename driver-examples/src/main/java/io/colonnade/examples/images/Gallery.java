package io.colonnade.examples.images;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.colonnade.driver.Page;
import io.colonnade.driver.objects.ObjectInfo;
import java.net.URLEncoder;

/** The gallery's HTML. */
final class Gallery {
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <title>Images</title>
      <style>
        body { font-family: sans-serif; margin: 2rem }
        figure { display: inline-block; margin: 0 1rem 1rem 0 }
        img { height: 10rem }
      </style>
      <h1>Images</h1>
      <p><label>Upload <input type="file" accept="%s" multiple></label> <output></output></p>
      %s
      <p>%s</p>
      <script>
        document.querySelector("input").onchange = async ({ target }) => {
          for (const file of target.files) {
            const reply = await fetch("/images/" + encodeURIComponent(file.name), { method: "PUT", body: file });
            if (!reply.ok) {
              document.querySelector("output").textContent = file.name + ": " + await reply.text();
              return;
            }
          }
          location.reload();
        };
      </script>
      """;

  private Gallery() {}

  static String html(Page<ObjectInfo> page) {
    return PAGE.formatted(
        String.join(",", ImageServer.TYPES),
        page.items().stream().map(Gallery::figure).collect(joining("\n")),
        page.next().map(cursor -> "<a href=\"/?" + cursor + "\">More</a>").orElse(""));
  }

  private static String figure(ObjectInfo image) {
    String path = ImageServer.IMAGES + URLEncoder.encode(image.name(), UTF_8).replace("+", "%20");
    return "<figure><img src=\"%s\" alt=\"\"><figcaption>%s (%s bytes)</figcaption></figure>"
        .formatted(path, image.name().replace("&", "&amp;").replace("<", "&lt;"), image.size());
  }
}
