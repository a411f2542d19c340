//! The released flags of `sceneskim::geometry`.

use std::fmt::{Binary, Debug, LowerHex, Octal, UpperHex};
use std::hash::Hash;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use sceneskim::geometry::{GeometryFlags, MeshLayer, ObjectRequirementFlags};

use crate::Auto;

mod geometry_flags {
    use super::*;
    implements!(GeometryFlags: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + bitflags::Flags<Bits = u32> + Binary + Octal + LowerHex + UpperHex + BitOr<Output = GeometryFlags> + BitOrAssign + BitXor<Output = GeometryFlags> + BitXorAssign + BitAnd<Output = GeometryFlags> + BitAndAssign + Sub<Output = GeometryFlags> + SubAssign + Not<Output = GeometryFlags> + Extend<GeometryFlags> + FromIterator<GeometryFlags> + IntoIterator<Item = GeometryFlags> + Auto);
    const _: GeometryFlags = GeometryFlags::Circular;
    const _: GeometryFlags = GeometryFlags::Overridable;
    const _: GeometryFlags = GeometryFlags::Marker;
    const _: GeometryFlags = GeometryFlags::ExclusiveGround;
    const _: GeometryFlags = GeometryFlags::DeleteOverridden;
    const _: GeometryFlags = GeometryFlags::Physical;
    const _: GeometryFlags = GeometryFlags::WalkThrough;
    const _: GeometryFlags = GeometryFlags::Standing;
    const _: GeometryFlags = GeometryFlags::CircularLeg;
    const _: GeometryFlags = GeometryFlags::OverrideZone;
    const _: GeometryFlags = GeometryFlags::OccupyZone;
    const _: GeometryFlags = GeometryFlags::CanSubmerge;
    const _: GeometryFlags = GeometryFlags::BaseCollision;
    const _: GeometryFlags = GeometryFlags::IgnoreSecondaryCollision;
    const _: GeometryFlags = GeometryFlags::OptionalAttach;
    const _: GeometryFlags = GeometryFlags::Brushable;
    const _: GeometryFlags = GeometryFlags::Stampable;
    const _: GeometryFlags = GeometryFlags::LowCollisionPriority;
    const _: GeometryFlags = GeometryFlags::IgnoreBottomCollision;
    const _: GeometryFlags = GeometryFlags::HasBase;
    const _: GeometryFlags = GeometryFlags::HasLot;
    const _: GeometryFlags = GeometryFlags::IgnoreLegCollision;
    const fn empty() -> GeometryFlags {
        GeometryFlags::empty()
    }
    const fn all() -> GeometryFlags {
        GeometryFlags::all()
    }
    const fn bits(it: &GeometryFlags) -> u32 {
        it.bits()
    }
    const fn from_bits(bits: u32) -> Option<GeometryFlags> {
        GeometryFlags::from_bits(bits)
    }
    const fn from_bits_truncate(bits: u32) -> GeometryFlags {
        GeometryFlags::from_bits_truncate(bits)
    }
    const fn from_bits_retain(bits: u32) -> GeometryFlags {
        GeometryFlags::from_bits_retain(bits)
    }
    fn from_name(name: &str) -> Option<GeometryFlags> {
        GeometryFlags::from_name(name)
    }
    const fn is_empty(it: &GeometryFlags) -> bool {
        it.is_empty()
    }
    const fn is_all(it: &GeometryFlags) -> bool {
        it.is_all()
    }
    const fn intersects(it: &GeometryFlags, other: GeometryFlags) -> bool {
        it.intersects(other)
    }
    const fn contains(it: &GeometryFlags, other: GeometryFlags) -> bool {
        it.contains(other)
    }
    fn insert(it: &mut GeometryFlags, other: GeometryFlags) {
        it.insert(other)
    }
    fn remove(it: &mut GeometryFlags, other: GeometryFlags) {
        it.remove(other)
    }
    fn toggle(it: &mut GeometryFlags, other: GeometryFlags) {
        it.toggle(other)
    }
    fn set(it: &mut GeometryFlags, other: GeometryFlags, value: bool) {
        it.set(other, value)
    }
    const fn intersection(it: GeometryFlags, other: GeometryFlags) -> GeometryFlags {
        it.intersection(other)
    }
    const fn union(it: GeometryFlags, other: GeometryFlags) -> GeometryFlags {
        it.union(other)
    }
    const fn difference(it: GeometryFlags, other: GeometryFlags) -> GeometryFlags {
        it.difference(other)
    }
    const fn symmetric_difference(it: GeometryFlags, other: GeometryFlags) -> GeometryFlags {
        it.symmetric_difference(other)
    }
    const fn complement(it: GeometryFlags) -> GeometryFlags {
        it.complement()
    }
    const fn iter(it: &GeometryFlags) -> bitflags::iter::Iter<GeometryFlags> {
        it.iter()
    }
    const fn iter_names(it: &GeometryFlags) -> bitflags::iter::IterNames<GeometryFlags> {
        it.iter_names()
    }
}

mod mesh_layer {
    use super::*;
    implements!(MeshLayer: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + bitflags::Flags<Bits = u16> + Binary + Octal + LowerHex + UpperHex + BitOr<Output = MeshLayer> + BitOrAssign + BitXor<Output = MeshLayer> + BitXorAssign + BitAnd<Output = MeshLayer> + BitAndAssign + Sub<Output = MeshLayer> + SubAssign + Not<Output = MeshLayer> + Extend<MeshLayer> + FromIterator<MeshLayer> + IntoIterator<Item = MeshLayer> + Auto);
    const _: MeshLayer = MeshLayer::Default;
    const _: MeshLayer = MeshLayer::Moving;
    const _: MeshLayer = MeshLayer::Tunnel;
    const _: MeshLayer = MeshLayer::Pipeline;
    const _: MeshLayer = MeshLayer::SubPipeline;
    const _: MeshLayer = MeshLayer::Waterway;
    const _: MeshLayer = MeshLayer::Outline;
    const _: MeshLayer = MeshLayer::Marker;
    const _: MeshLayer = MeshLayer::First;
    const _: MeshLayer = MeshLayer::Last;
    const fn empty() -> MeshLayer {
        MeshLayer::empty()
    }
    const fn all() -> MeshLayer {
        MeshLayer::all()
    }
    const fn bits(it: &MeshLayer) -> u16 {
        it.bits()
    }
    const fn from_bits(bits: u16) -> Option<MeshLayer> {
        MeshLayer::from_bits(bits)
    }
    const fn from_bits_truncate(bits: u16) -> MeshLayer {
        MeshLayer::from_bits_truncate(bits)
    }
    const fn from_bits_retain(bits: u16) -> MeshLayer {
        MeshLayer::from_bits_retain(bits)
    }
    fn from_name(name: &str) -> Option<MeshLayer> {
        MeshLayer::from_name(name)
    }
    const fn is_empty(it: &MeshLayer) -> bool {
        it.is_empty()
    }
    const fn is_all(it: &MeshLayer) -> bool {
        it.is_all()
    }
    const fn intersects(it: &MeshLayer, other: MeshLayer) -> bool {
        it.intersects(other)
    }
    const fn contains(it: &MeshLayer, other: MeshLayer) -> bool {
        it.contains(other)
    }
    fn insert(it: &mut MeshLayer, other: MeshLayer) {
        it.insert(other)
    }
    fn remove(it: &mut MeshLayer, other: MeshLayer) {
        it.remove(other)
    }
    fn toggle(it: &mut MeshLayer, other: MeshLayer) {
        it.toggle(other)
    }
    fn set(it: &mut MeshLayer, other: MeshLayer, value: bool) {
        it.set(other, value)
    }
    const fn intersection(it: MeshLayer, other: MeshLayer) -> MeshLayer {
        it.intersection(other)
    }
    const fn union(it: MeshLayer, other: MeshLayer) -> MeshLayer {
        it.union(other)
    }
    const fn difference(it: MeshLayer, other: MeshLayer) -> MeshLayer {
        it.difference(other)
    }
    const fn symmetric_difference(it: MeshLayer, other: MeshLayer) -> MeshLayer {
        it.symmetric_difference(other)
    }
    const fn complement(it: MeshLayer) -> MeshLayer {
        it.complement()
    }
    const fn iter(it: &MeshLayer) -> bitflags::iter::Iter<MeshLayer> {
        it.iter()
    }
    const fn iter_names(it: &MeshLayer) -> bitflags::iter::IterNames<MeshLayer> {
        it.iter_names()
    }
}

mod object_requirement_flags {
    use super::*;
    implements!(ObjectRequirementFlags: Clone + Copy + Debug + Default + PartialEq + Eq + Hash + bitflags::Flags<Bits = u16> + Binary + Octal + LowerHex + UpperHex + BitOr<Output = ObjectRequirementFlags> + BitOrAssign + BitXor<Output = ObjectRequirementFlags> + BitXorAssign + BitAnd<Output = ObjectRequirementFlags> + BitAndAssign + Sub<Output = ObjectRequirementFlags> + SubAssign + Not<Output = ObjectRequirementFlags> + Extend<ObjectRequirementFlags> + FromIterator<ObjectRequirementFlags> + IntoIterator<Item = ObjectRequirementFlags> + Auto);
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Renter;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Children;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Snow;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Teens;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::GoodWealth;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Dogs;
    const _: ObjectRequirementFlags = ObjectRequirementFlags::Homeless;
    const fn empty() -> ObjectRequirementFlags {
        ObjectRequirementFlags::empty()
    }
    const fn all() -> ObjectRequirementFlags {
        ObjectRequirementFlags::all()
    }
    const fn bits(it: &ObjectRequirementFlags) -> u16 {
        it.bits()
    }
    const fn from_bits(bits: u16) -> Option<ObjectRequirementFlags> {
        ObjectRequirementFlags::from_bits(bits)
    }
    const fn from_bits_truncate(bits: u16) -> ObjectRequirementFlags {
        ObjectRequirementFlags::from_bits_truncate(bits)
    }
    const fn from_bits_retain(bits: u16) -> ObjectRequirementFlags {
        ObjectRequirementFlags::from_bits_retain(bits)
    }
    fn from_name(name: &str) -> Option<ObjectRequirementFlags> {
        ObjectRequirementFlags::from_name(name)
    }
    const fn is_empty(it: &ObjectRequirementFlags) -> bool {
        it.is_empty()
    }
    const fn is_all(it: &ObjectRequirementFlags) -> bool {
        it.is_all()
    }
    const fn intersects(it: &ObjectRequirementFlags, other: ObjectRequirementFlags) -> bool {
        it.intersects(other)
    }
    const fn contains(it: &ObjectRequirementFlags, other: ObjectRequirementFlags) -> bool {
        it.contains(other)
    }
    fn insert(it: &mut ObjectRequirementFlags, other: ObjectRequirementFlags) {
        it.insert(other)
    }
    fn remove(it: &mut ObjectRequirementFlags, other: ObjectRequirementFlags) {
        it.remove(other)
    }
    fn toggle(it: &mut ObjectRequirementFlags, other: ObjectRequirementFlags) {
        it.toggle(other)
    }
    fn set(it: &mut ObjectRequirementFlags, other: ObjectRequirementFlags, value: bool) {
        it.set(other, value)
    }
    const fn intersection(
        it: ObjectRequirementFlags,
        other: ObjectRequirementFlags,
    ) -> ObjectRequirementFlags {
        it.intersection(other)
    }
    const fn union(
        it: ObjectRequirementFlags,
        other: ObjectRequirementFlags,
    ) -> ObjectRequirementFlags {
        it.union(other)
    }
    const fn difference(
        it: ObjectRequirementFlags,
        other: ObjectRequirementFlags,
    ) -> ObjectRequirementFlags {
        it.difference(other)
    }
    const fn symmetric_difference(
        it: ObjectRequirementFlags,
        other: ObjectRequirementFlags,
    ) -> ObjectRequirementFlags {
        it.symmetric_difference(other)
    }
    const fn complement(it: ObjectRequirementFlags) -> ObjectRequirementFlags {
        it.complement()
    }
    const fn iter(it: &ObjectRequirementFlags) -> bitflags::iter::Iter<ObjectRequirementFlags> {
        it.iter()
    }
    const fn iter_names(
        it: &ObjectRequirementFlags,
    ) -> bitflags::iter::IterNames<ObjectRequirementFlags> {
        it.iter_names()
    }
}
