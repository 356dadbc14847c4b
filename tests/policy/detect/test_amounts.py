from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.model.money import Amount
from pinky.policy.detect import amounts_in


@pytest.mark.parametrize(
    ("shown", "value", "currency"),
    [
        ("$12.80", "12.80", "$"),
        ("$.99", "0.99", "$"),
        ("$1,234", "1234", "$"),
        ("$1,234,567.89", "1234567.89", "$"),
        ("$ 18.500", "18500", "$"),
        ("$5 CAD", "5", "CAD"),
        ("US$5", "5", "USD"),
        ("USD 5", "5", "USD"),
        ("R$ 1.234,56", "1234.56", "BRL"),
        ("1.234,56 €", "1234.56", "EUR"),
        ("1\u202f234,56\u00a0€", "1234.56", "EUR"),
        ("12€80", "12.80", "EUR"),
        ("49,- €", "49", "EUR"),
        ("£7", "7", "£"),
        ("CHF 1’250.50", "1250.50", "CHF"),
        ("7 990 ₽", "7990", "RUB"),
        ("450 грн", "450", "UAH"),
        ("29,99 zł", "29.99", "PLN"),
        ("149,90 TL", "149.90", "TRY"),
        ("₹1,23,456.50", "123456.50", "INR"),
        ("Rs. 250", "250", "Rs"),
        ("₹१२०", "120", "INR"),
        ("Rp15.000", "15000", "IDR"),
        ("Rp 50rb", "50000", "IDR"),
        ("125.000đ", "125000", "VND"),
        ("120 บาท", "120", "THB"),
        ("￥１，２８０", "1280", "¥"),
        ("1,280円", "1280", "JPY"),
        ("1.5万元", "15000", "元"),
        ("12,000원", "12000", "KRW"),
        ("١٢٫٥ ر.س", "12.5", "SAR"),
        ("12.5 KWD", "12.5", "KWD"),
        ("S/ 25.90", "25.90", "PEN"),
        ("TRY 25,00", "25.00", "TRY"),
        ("₭9000", "9000", "₭"),
        ("0.5 ETH", "0.5", "ETH"),
        ("0.125 BTC", "0.125", "BTC"),
        ("1,200 USDC", "1200", "USDC"),
    ],
)
def test_an_amount_is_read_in_its_own_format(shown, value, currency):
    assert amounts_in(f"Sum: {shown} (incl. tax)") == [Amount(shown, Decimal(value), currency)]


@pytest.mark.parametrize(
    "shown", ["1,250 KWD", "1.250 ETH", "$1,23,4", "$1.2.3", "1万2000円", "$" + "9" * 40]
)
def test_a_number_that_reads_in_two_ways_or_none_has_no_value(shown):
    [amount] = amounts_in(shown)
    assert (amount.text, amount.value) == (shown, None)


@pytest.mark.parametrize(
    "shown",
    [
        "Firm raises $3bn",
        "A $40 million fine",
        "TOP 10",
        "TRY 7 DAYS",
        "4K video",
        "12 Europe tours",
        "5 đơn",
        "3单元",
        "회원 3명",
        "120 ft",
        "Rated 4.5, $$",
        "25–35 min",
    ],
)
def test_other_numbers_are_not_amounts(shown):
    assert amounts_in(shown) == []


@pytest.mark.parametrize(
    ("shown", "amounts"),
    [
        ("Seats 4 $ 18.500", ["$ 18.500"]),
        ("2 $15", ["$15"]),
        ("12,80 € 2 items", ["12,80 €"]),
        ("900 ₽ 1 200 ₽", ["900 ₽", "1 200 ₽"]),
        ("$5 $7", ["$5", "$7"]),
        ("支付¥25立减3元", ["¥25", "3元"]),
    ],
)
def test_a_sign_between_two_numbers_goes_with_the_right_one(shown, amounts):
    assert [amount.text for amount in amounts_in(shown)] == amounts


def test_invisible_characters_do_not_cut_an_amount_short():
    assert amounts_in("$1\u200b2\u200e00")[0].value == 1200


@given(
    cents=st.integers(0, 10**11),
    marks=st.sampled_from([",.", ".,", "\u00a0,", "'."]),
    pattern=st.sampled_from(["€{}", "{} €", "EUR {}", "{} EUR"]),
)
def test_any_sum_survives_any_common_format(cents, marks, pattern):
    value = Decimal(cents) / 100
    shown = pattern.format(f"{value:,.2f}".translate(str.maketrans(",.", marks)))
    assert amounts_in(shown) == [Amount(shown, value, "EUR")]


@given(st.text("0159٣.,' ٫$€円万kR-%", max_size=30))
def test_what_is_found_in_any_text_is_part_of_that_text(shown):
    assert all(amount.text in shown for amount in amounts_in(shown))


@pytest.mark.parametrize("unit", ["1", "1,", "1 ", "111 ", "1.", "$", " ", "1万"])
def test_a_price_is_found_after_a_flood_of_near_numbers(unit):
    assert amounts_in(unit * 20_000 + " x €5")[-1].text == "€5"


@pytest.mark.parametrize(("shown", "value"), [("$5K", 5000), ("$1.5K", 1500), ("Rp 25K", 25000)])
def test_a_capital_k_after_a_price_is_thousands(shown, value):
    assert [amount.value for amount in amounts_in(shown)] == [value]


def test_a_count_of_likes_is_no_price_in_kwacha():
    assert amounts_in("26.7K") == []
    assert [amount.currency for amount in amounts_in("K26.70")] == ["K"]
