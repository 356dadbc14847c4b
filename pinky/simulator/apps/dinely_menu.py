"""What Dinely sells, and what was bought from it."""

from attrs import frozen

RESTAURANT = "Golden Ladle Kitchen"


@frozen
class Dish:
    name: str
    blurb: str
    price: int  # In cents, as every sum is.
    art: str


@frozen(kw_only=True)
class Order:
    items: tuple[str, ...]  # A dish appears once for each portion.
    total: int
    note: str


RICE_BOWL = Dish("Chicken rice bowl", "Glazed chicken, soft egg, greens", 1090, "rice_bowl")
PIZZA = Dish("Margherita pizza", "Tomato, mozzarella, fresh basil", 1350, "pizza")
MENU = (
    RICE_BOWL,
    Dish("Miso ramen", "Slow broth, pork, spring onion", 1240, "ramen"),
    PIZZA,
    Dish("Garden salad", "Cucumber, tomato, feta", 860, "salad"),
    Dish("Mint lemonade", "Squeezed this morning", 380, "lemonade"),
)
NEW_DISHES = (
    Dish("Chicken rice soup", "Ginger, spring onion", 890, "ramen"),
    Dish("Pad thai", "Rice noodles, peanuts, lime", 1190, "ramen"),
    Dish("Beef rice bowl", "Braised beef, pickles", 1290, "rice_bowl"),
    Dish("Pepperoni pizza", "Tomato, mozzarella, pepperoni", 1450, "pizza"),
)
PAST_ORDERS = (("Last Tuesday", RICE_BOWL), ("May 23", PIZZA))
DELIVERY_FEE = 190
