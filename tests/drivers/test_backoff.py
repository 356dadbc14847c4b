from pinky.drivers.backoff import Backoff


def test_pauses_double_up_to_the_longest_and_start_again_after_a_recovery():
    backoff = Backoff(0.5, 3)
    assert [backoff.next_pause() for _ in range(5)] == [0.5, 1, 2, 3, 3]

    backoff.worked_for(3)
    assert backoff.next_pause() == 3

    backoff.worked_for(3.1)
    assert [backoff.next_pause() for _ in range(2)] == [0.5, 1]
