from concurrent.futures import ThreadPoolExecutor

from tablegames.engine.store import Store


def test_several_can_open_a_new_store_together(tmp_path):
    def open_and_write(folder, key):
        store = Store(folder)
        store.put("note", key, key)
        return store

    with ThreadPoolExecutor(4) as pool:
        for number in range(40):
            stores = list(pool.map(open_and_write, [tmp_path / str(number)] * 4, "abcd"))
            assert sorted(stores[0].keys("note")) == list("abcd")
            for store in stores:
                store.close()
