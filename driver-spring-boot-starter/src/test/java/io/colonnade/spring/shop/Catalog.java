package io.colonnade.spring.shop;

import io.colonnade.mapper.Repository;
import java.util.Optional;
import org.springframework.stereotype.Service;

@Service
public class Catalog {
  private final Repository<Item> items;
  private final Prices prices;

  Catalog(Repository<Item> items, Prices prices) {
    this.items = items;
    this.prices = prices;
  }

  public void add(Item item) {
    items.save(item);
  }

  public Optional<Long> priceOf(String code) {
    return prices.of(code);
  }
}
