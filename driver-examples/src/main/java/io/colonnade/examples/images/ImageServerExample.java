package io.colonnade.examples.images;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.colonnade.driver.Keyspace;
import io.colonnade.driver.Replication;
import io.colonnade.driver.Session;
import io.colonnade.driver.objects.ObjectInfo;
import io.colonnade.driver.objects.ObjectStore;
import io.colonnade.node.LocalCluster;
import java.awt.image.BufferedImage;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import javax.imageio.ImageIO;

/** Serves a gallery from three nodes, and goes on serving it with one of them stopped. */
public final class ImageServerExample {
  private ImageServerExample() {}

  public static void main(String[] args) throws IOException {
    run(new BufferedReader(new InputStreamReader(System.in, UTF_8)), System.out);
  }

  static void run(BufferedReader keyboard, PrintStream out) throws IOException {
    try (LocalCluster cluster = LocalCluster.start(3);
        Session session = Session.connect(cluster.contactPoint())) {
      Keyspace shop = session.keyspace("shop").createIfAbsent(Replication.factor(3));
      InputStream picture = samplePicture();

      ObjectStore images = shop.objectStore("images").createIfAbsent();
      ObjectInfo info = images.put("sample.png", picture, "image/png");
      out.println("Stored " + info.name() + " on three nodes.");

      try (ImageServer server = ImageServer.start(images)) {
        out.println("The gallery is at " + server.uri() + ". Press Enter to stop a node.");
        keyboard.readLine();
        cluster.node(2).stop();
        out.println("Node 2 is stopped, and viewing and uploading still work. Press Enter to end.");
        keyboard.readLine();
      }
    }
  }

  private static InputStream samplePicture() throws IOException {
    BufferedImage image = new BufferedImage(256, 256, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        image.setRGB(x, y, (x << 16) | (y << 8) | 0xA0);
      }
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(image, "png", png);
    return new ByteArrayInputStream(png.toByteArray());
  }
}
