from concurrent.futures import ThreadPoolExecutor

from tests.waiting import until
from turnfold.stores.pool import Vacancies


def test_a_busy_thread_cannot_take_a_connection_back_from_one_that_waits():
    vacancies = Vacancies(1)
    assert vacancies.take(0)
    with ThreadPoolExecutor() as pool:
        waiter = pool.submit(vacancies.take, 60)
        until(lambda: vacancies._queue)
        vacancies.give_back()
        assert not vacancies.take(0)
        assert waiter.result()
    vacancies.give_back()
    assert [vacancies.take(0), vacancies.take(0)] == [True, False]
