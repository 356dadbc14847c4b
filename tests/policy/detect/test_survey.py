import gc
import weakref

from pinky.policy.detect.survey import survey_of
from tests.policy.detect.screens import TOTAL
from tests.support.trees import SIZE, tree


def test_a_trees_survey_is_shared_and_goes_with_the_tree():
    checkout = tree(TOTAL)
    survey = weakref.ref(survey_of(checkout, SIZE))
    assert survey() is survey_of(checkout, SIZE)

    del checkout
    gc.collect()
    assert survey() is None
