package io.colonnade.spring.shop;

import io.colonnade.mapper.Converter;
import io.colonnade.spring.shop.Item.Price;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
  @Bean
  public Converter<Price, Long> yen() {
    return new Converter<>() {
      @Override
      public Long toStored(Price value) {
        return value.yen();
      }

      @Override
      public Price fromStored(Long stored) {
        return new Price(stored);
      }
    };
  }
}
