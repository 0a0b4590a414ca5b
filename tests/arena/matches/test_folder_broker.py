from kombu import Connection

from arena.matches.folder_broker import Transport


def test_a_message_cut_short_is_dropped_and_the_next_arrives(tmp_path):
    (tmp_path / "0_cut.jobs.msg").write_text('{"body": "')
    folders = {"data_folder_in": str(tmp_path), "data_folder_out": str(tmp_path)}
    with Connection(transport=Transport, transport_options=folders) as broker:
        jobs = broker.SimpleQueue("jobs")
        jobs.put("whole")
        message = jobs.get(timeout=30)
        message.ack()
    assert message.payload == "whole"
    assert list(tmp_path.iterdir()) == []
