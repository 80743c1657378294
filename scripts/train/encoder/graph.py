"""Writes the network as an ONNX graph in 8 bits: one window's ids -> a short vector for each of its pieces.

The graph is small enough to write out, which keeps it free of an exporter's notes on this machine's files.
"""

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .network import Layer, Network
from .windows import END, START

_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
# Weights use seven of their eight bits, since processors without VNNI add pairs of products in 16 bits.
_WEIGHT_LEVELS = 63


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray | Tensor, domain: str = "", **attributes: Any) -> str:
        """An input is an earlier node's output, or a constant. It returns the new node's output."""
        output = f"{operator}{len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], None, None, domain, **attributes))
        return output

    def _constant(self, value: np.ndarray | Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(_to_array(value), name))
        return name


def to_onnx(network: Network, projection: np.ndarray, offset: np.ndarray) -> ModelProto:
    """A piece's vector is its last state @ `projection` + `offset`, in 32 bits."""
    graph = _Graph()
    states = _embed(graph, network)
    for layer in network.layers:
        states = _layer(graph, states, layer)
    pieces = graph.add("Slice", states, np.array([1]), np.array([-1]))
    vectors = graph.add("Gemm", pieces, projection.astype(np.float32), offset.astype(np.float32))
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, ["pieces"])]
    outputs = [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["pieces", len(offset)])]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,  # which older runtimes read too
    )


def _embed(graph: _Graph, network: Network) -> str:
    ids = graph.add("Concat", np.array([START]), "ids", np.array([END]), axis=0)
    table, scales = _quantise(network.pieces.weight, 127)
    pieces = graph.add("Cast", graph.add("Gather", table, ids), to=TensorProto.FLOAT)
    pieces = graph.add("Mul", pieces, graph.add("Gather", scales[:, None], ids))
    positions = graph.add("Slice", network.positions.weight, np.array([0]), graph.add("Shape", ids))
    return _add_and_normalise(graph, pieces, positions, network.norm)


def _layer(graph: _Graph, states: str, layer: Layer) -> str:
    def by_head(linear: nn.Linear, order: list[int]) -> str:
        split = graph.add("Reshape", _linear(graph, states, linear), np.array([0, *layer.head_shape]))
        return graph.add("Transpose", split, perm=order)

    scores = graph.add("MatMul", by_head(layer.query, [1, 0, 2]), by_head(layer.key, [1, 2, 0]))
    scores = graph.add("Mul", scores, np.array(layer.head_shape[1] ** -0.5, dtype=np.float32))
    attended = graph.add("MatMul", graph.add("Softmax", scores), by_head(layer.value, [1, 0, 2]))
    attended = graph.add("Reshape", graph.add("Transpose", attended, perm=[1, 0, 2]), np.array([0, -1]))
    states = _add_and_normalise(graph, states, _linear(graph, attended, layer.mix), layer.attention_norm)
    hidden = graph.add("Gelu", _linear(graph, states, layer.expand), domain=_RUNTIME)
    return _add_and_normalise(graph, states, _linear(graph, hidden, layer.contract), layer.output_norm)


def _linear(graph: _Graph, inputs: str, linear: nn.Linear) -> str:
    weights, scales = _quantise(linear.weight, _WEIGHT_LEVELS)
    zeros = np.zeros(len(scales), dtype=np.int8)
    return graph.add("DynamicQuantizeMatMul", inputs, weights.T, scales, zeros, linear.bias, domain=_RUNTIME)


def _add_and_normalise(graph: _Graph, first: str, second: str, norm: nn.LayerNorm) -> str:
    return graph.add("LayerNormalization", graph.add("Add", first, second), norm.weight, norm.bias, epsilon=norm.eps)


def _quantise(matrix: Tensor, levels: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and a scale for each row."""
    values = _to_array(matrix)
    scales = np.maximum(np.abs(values).max(axis=1), 1e-8) / levels
    return np.round(values / scales[:, None]).astype(np.int8), scales


def _to_array(value: np.ndarray | Tensor) -> np.ndarray:
    return value if isinstance(value, np.ndarray) else value.detach().numpy()
