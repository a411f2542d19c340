//! The game's three sets of flags, under the game's names. Newer builds add bits, so
//! `from_bits_retain` is the way in: it keeps those that have no name here.

#![allow(missing_docs, reason = "the game documents no flag beyond its name")]

bitflags::bitflags! {
    /// How an object collides, stands and is placed.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct GeometryFlags: u32 {
        const Circular = 1 << 0;
        const Overridable = 1 << 1;
        const Marker = 1 << 2;
        const ExclusiveGround = 1 << 3;
        const DeleteOverridden = 1 << 4;
        const Physical = 1 << 5;
        const WalkThrough = 1 << 6;
        const Standing = 1 << 7;
        const CircularLeg = 1 << 8;
        const OverrideZone = 1 << 9;
        const OccupyZone = 1 << 10;
        const CanSubmerge = 1 << 11;
        const BaseCollision = 1 << 12;
        const IgnoreSecondaryCollision = 1 << 13;
        const OptionalAttach = 1 << 14;
        const Brushable = 1 << 15;
        const Stampable = 1 << 16;
        const LowCollisionPriority = 1 << 17;
        const IgnoreBottomCollision = 1 << 18;
        const HasBase = 1 << 19;
        const HasLot = 1 << 20;
        const IgnoreLegCollision = 1 << 21;
    }

    /// The layers that an object's meshes are drawn in.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MeshLayer: u16 {
        const Default = 1 << 0;
        const Moving = 1 << 1;
        const Tunnel = 1 << 2;
        const Pipeline = 1 << 3;
        const SubPipeline = 1 << 4;
        const Waterway = 1 << 5;
        const Outline = 1 << 6;
        const Marker = 1 << 7;
        const First = Self::Default.bits();
        const Last = Self::Marker.bits();
    }

    /// The conditions under which an object's sub-objects appear.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ObjectRequirementFlags: u16 {
        const Renter = 1 << 0;
        const Children = 1 << 1;
        const Snow = 1 << 2;
        const Teens = 1 << 3;
        const GoodWealth = 1 << 4;
        const Dogs = 1 << 5;
        const Homeless = 1 << 6;
    }
}
